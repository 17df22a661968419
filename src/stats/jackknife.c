#include "stats/jackknife.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 32 };
#define NUDGE 0x1p-16
/* Influences below this share of a value are rounding. */
#define ROUNDING 1e-14

double standard_error_of(const double *influences, size_t count)
{
    double largest = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        largest = fabs(influences[i]) <= largest ? largest : fabs(influences[i]);
    for (size_t i = 0; largest != 0 && i < count; i++)
        squares += (influences[i] / largest) * (influences[i] / largest);
    return largest * sqrt(squares);
}

static double size_of(const struct population *population, size_t unit)
{
    return population->sizes ? fmax(population->sizes[unit], 1) : 1;
}

/* Room for the values follows them. The caller frees. */
static double *even_multipliers(const struct population *population, double multiplier)
{
    double *multipliers =
        allocate(population->unit_count + population->value_count, sizeof *multipliers);
    for (size_t i = 0; i < population->unit_count; i++)
        multipliers[i] = multiplier;
    return multipliers;
}

struct leaving {
    const struct population *population;
    struct influences found;
};

/* A unit of many rows loses one of them. */
static void leave_out_block(void *context, size_t block)
{
    const struct leaving *leaving = context;
    const struct population *population = leaving->population;
    size_t count = population->unit_count, end = MINIMUM((block + 1) * BLOCK, count);
    double *multipliers = even_multipliers(population, 1), *values = multipliers + count;
    for (size_t unit = block * BLOCK; unit < end; unit++) {
        multipliers[unit] = 1 - 1 / size_of(population, unit);
        if (population->measure_without)
            population->measure_without(population->context, unit, values);
        else
            population->measure(population->context, multipliers, values);
        multipliers[unit] = 1;
        for (size_t i = 0; i < population->value_count; i++)
            influences_on(leaving->found, i)[unit] =
                isnan(values[i]) ? 0 : leaving->found.measured[i] - values[i];
    }
    progress_add(end - block * BLOCK);
    free(multipliers);
}

/* Turns what is lost with a row of each unit into influences, and returns its sum over the rows. */
static double centre_losses(const struct population *population, double measured, double *losses)
{
    size_t count = population->unit_count;
    double rows = 0, sum = 0;
    for (size_t unit = 0; unit < count; unit++) {
        rows += size_of(population, unit);
        sum += size_of(population, unit) * losses[unit];
    }
    for (size_t unit = 0; unit < count; unit++)
        losses[unit] =
            (losses[unit] - sum / rows) * sqrt(size_of(population, unit)) * (1 - 1 / rows);
    if (standard_error_of(losses, count) <= ROUNDING * fabs(measured) * sqrt((double)count))
        memset(losses, 0, count * sizeof *losses);
    return sum;
}

/* The bias is the part of all the losses that a slope does not explain. */
struct influences jackknife(const struct population *population, unsigned jobs)
{
    size_t count = population->unit_count, value_count = population->value_count;
    struct influences found = {allocate(value_count * count, sizeof(double)), value_count, count,
                               allocate(value_count, sizeof(double)),
                               allocate(value_count, sizeof(double))};
    double *whole = even_multipliers(population, 1),
           *less = even_multipliers(population, 1 - NUDGE);
    population->measure(population->context, whole, found.measured);
    population->measure(population->context, less, less + count);
    bool is_slow = population->cost * (double)count > WORTH_THREADS;
    parallel_for(is_slow ? jobs : 1, (count + BLOCK - 1) / BLOCK, leave_out_block,
                 &(struct leaving){population, found});
    for (size_t i = 0; i < value_count; i++)
        found.biases[i] = (found.measured[i] - less[count + i]) / NUDGE -
                          centre_losses(population, found.measured[i], influences_on(found, i));
    free(whole);
    free(less);
    return found;
}

void influences_free(struct influences *influences)
{
    free(influences->values);
    free(influences->measured);
    free(influences->biases);
}
