#include "stats/bootstrap.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "stats/normals.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 25 };

/* A gamma variate's cube root is all but normal (Wilson and Hilferty, 1931), which is ten times as
 * fast as an exact draw. A shape below 1 is drawn as one more, and shrunk by a uniform's root. */
struct gamma_law {
    double mean_root, spread, scale;
    double exponent; /* of the uniform, or 0 */
};

static struct gamma_law law_with_unit_mean(double size)
{
    bool small = size < 1;
    double shape = size + small;
    return (struct gamma_law){1 - 1 / (9 * shape), 1 / (3 * sqrt(shape)), shape / size,
                              small ? 1 / size : 0};
}

static double draw_gamma(const struct gamma_law *law, const double *normals, struct random *random)
{
    double root = law->mean_root + law->spread * draw_normal(normals, random);
    root = MAXIMUM(root, 0.01);
    double variate = law->scale * root * root * root;
    if (law->exponent > 0)
        variate *= fmax(pow(random_fraction(random), law->exponent), 1e-30);
    return variate;
}

struct drawing {
    const struct population *population;
    const struct gamma_law *laws;
    double total_size;
    uint64_t seed;
    struct replicates replicates;
};

/* The number of rows is not in doubt, so the multipliers are scaled to keep it. */
static void draw_multipliers(const struct drawing *drawing, size_t resample, double *multipliers)
{
    const struct population *population = drawing->population;
    struct random random = random_start(drawing->seed, resample);
    const double *normals = tabulated_normals();
    double size = 0;
    for (size_t i = 0; i < population->unit_count; i++) {
        multipliers[i] = draw_gamma(&drawing->laws[i], normals, &random);
        size += multipliers[i] * population->sizes[i];
    }
    double scale = drawing->total_size / size;
    for (size_t i = 0; i < population->unit_count; i++)
        multipliers[i] *= scale;
}

static void draw_block(void *context, size_t block)
{
    const struct drawing *drawing = context;
    const struct population *population = drawing->population;
    size_t count = drawing->replicates.count, end = MINIMUM((block + 1) * BLOCK, count);
    double *multipliers =
        allocate(population->unit_count + population->value_count, sizeof(double));
    double *values = multipliers + population->unit_count;
    for (size_t resample = block * BLOCK; resample < end; resample++) {
        draw_multipliers(drawing, resample, multipliers);
        population->measure(population->context, multipliers, values);
        for (size_t i = 0; i < population->value_count; i++)
            drawing->replicates.values[i * count + resample] = values[i];
    }
    progress_add(end - block * BLOCK);
    free(multipliers);
}

/* The values with each unit as it is, and with or without the prior. The caller frees. */
static double *measure_unchanged(const struct population *population, bool with_prior)
{
    double *multipliers = allocate(population->unit_count, sizeof *multipliers);
    double *values = allocate(population->value_count, sizeof *values);
    for (size_t i = 0; i < population->unit_count; i++)
        multipliers[i] = with_prior || i < population->unit_count - population->imagined;
    population->measure(population->context, multipliers, values);
    free(multipliers);
    return values;
}

static double mean_shift(const double *replicates, size_t count, double centre)
{
    double sum = 0;
    size_t known = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(replicates[i])) {
            sum += replicates[i] - centre;
            known++;
        }
    return sum / (double)known;
}

/* Resampling adds a metric's bias a second time, so twice the bias is taken off. */
static void recentre(const struct population *population, const double *estimates,
                     struct replicates replicates)
{
    double *plain = measure_unchanged(population, false);
    double *centres = measure_unchanged(population, true);
    double shrink = population->oversampled > 0 ? 1 / sqrt(population->oversampled) : 1;
    for (size_t i = 0; i < population->value_count; i++) {
        double *own = replicates.values + i * replicates.count;
        double bias = mean_shift(own, replicates.count, centres[i]);
        double centre = estimates[i] + (centres[i] - plain[i] - bias) * shrink * shrink;
        for (size_t resample = 0; resample < replicates.count; resample++)
            own[resample] = centre + (own[resample] - centres[i] - bias) * shrink;
    }
    free(plain);
    free(centres);
}

struct replicates bootstrap(const struct population *population, const double *estimates,
                            const struct effort *effort, uint64_t stream)
{
    struct gamma_law *laws = allocate(population->unit_count, sizeof *laws);
    size_t count = affordable_resamples(effort, population->cost);
    struct drawing drawing = {
        population, laws, .seed = random_start(effort->seed, stream).state,
        .replicates = {allocate(count * population->value_count, sizeof(double)), count}};
    for (size_t i = 0; i < population->unit_count; i++) {
        laws[i] = law_with_unit_mean(population->sizes[i]);
        drawing.total_size += population->sizes[i];
    }
    parallel_for(population->cost * (double)count > WORTH_THREADS ? effort->jobs : 1,
                 (count + BLOCK - 1) / BLOCK, draw_block, &drawing);
    free(laws);
    if (!population->keeps_bias)
        recentre(population, estimates, drawing.replicates);
    return drawing.replicates;
}

struct finding percentile_finding(double estimate, double *replicates, size_t count,
                                  double confidence)
{
    size_t known = 0, contrary = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(replicates[i])) {
            contrary += replicates[i] * estimate <= 0;
            replicates[known++] = replicates[i];
        }
    double tail = (1 - confidence) / 2;
    if (isnan(estimate) || !known || (double)(count - known) > tail * (double)count)
        return (struct finding){estimate, NAN, NAN, NAN};
    return (struct finding){estimate, fmin(lower_quantile(replicates, known, tail), estimate),
                            fmax(upper_quantile(replicates, known, tail), estimate),
                            fmin(1, 2 * (double)(contrary + 1) / (double)(known + 1))};
}
