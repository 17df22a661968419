#include "stats/miscalibration.h"

#include "base/memory.h"
#include "base/progress.h"
#include "metrics/losses.h"
#include "stats/bootstrap.h"
#include "stats/jackknife.h"
#include "stats/normals.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { HALVINGS = 16, COST_OF_A_DRAW = 2 };

/* Both are from simulation. A bin that lacks its rare outcome shows no noise; it is given this
 * share of the variance of the count that it expected, up to 2. */
#define UNSEEN_NOISE 0.6
/* No true gap is taken to be under this many of its standard errors, when looking for more. */
#define LEAST_GAP 0.3

/* The bins that have rows. Each is turned so that its gap is not negative. */
struct gaps {
    double *sizes, *errors;
    double *influences; /* of each unit, for each gap in turn */
    size_t count, unit_count;
    double sum, rows;
    double signal; /* the share of the gaps that is not noise */
};

static void gaps_free(struct gaps *gaps)
{
    free(gaps->sizes);
    free(gaps->errors);
    free(gaps->influences);
}

static struct moments total_of(const struct ledger *units)
{
    struct moments total = moments_create(&units->plan);
    for (uint32_t unit = 0; unit < units->part_count; unit++)
        moments_merge(total, ledger_part(units, unit), 1);
    return total;
}

/* Gaps share the rows, so their sum varies less than independent ones' would. */
static void discount_errors(struct gaps *gaps)
{
    double apart = 0, together = 0;
    for (size_t unit = 0; unit < gaps->unit_count; unit++) {
        double sum = 0;
        for (size_t bin = 0; bin < gaps->count; bin++) {
            double own = gaps->influences[bin * gaps->unit_count + unit];
            sum += own;
            apart += own * own;
        }
        together += sum * sum;
    }
    for (size_t bin = 0; together < apart && bin < gaps->count; bin++)
        gaps->errors[bin] *= sqrt(together / apart);
}

static struct gaps gaps_of(const struct ledger *units)
{
    size_t bins = units->plan.parameters->bins, unit_count = units->part_count;
    struct gaps gaps = {allocate(bins, sizeof(double)), allocate(bins, sizeof(double)),
                        allocate(bins * unit_count, sizeof(double)), .unit_count = unit_count};
    struct moments total = total_of(units);
    double weight = moments_weight(total), row = 1 / total.cells[ROWS_CELL];
    gaps.rows = total.cells[ROWS_CELL];
    for (size_t bin = 0; bin < bins; bin++) {
        double gap = moments_bin(total, GAPS_BY_BIN, bin) / weight, variance = 0;
        double *own = gaps.influences + gaps.count * unit_count;
        for (uint32_t i = 0; i < unit_count; i++) {
            struct moments unit = ledger_part(units, i);
            own[i] = (moments_bin(unit, GAPS_BY_BIN, bin) - gap * moments_weight(unit)) /
                     copysign(weight, gap);
            variance += own[i] * own[i];
        }
        gaps.errors[gaps.count] =
            sqrt(fmax(variance, UNSEEN_NOISE * fmin(fabs(gap), 2 * row) * row));
        gaps.sizes[gaps.count] = fabs(gap);
        gaps.sum += fabs(gap);
        gaps.count += gap != 0 || variance > 0;
    }
    free(total.cells);
    discount_errors(&gaps);
    double noise =
        standard_error_of(gaps.errors, gaps.count) / standard_error_of(gaps.sizes, gaps.count);
    gaps.signal = sqrt(fmax(1 - noise * noise, 0));
    return gaps;
}

/* Tries true gaps against the sample. */
struct trial {
    struct gaps gaps;
    double *truths, truth; /* for each bin, and their sum */
    size_t resamples;
    const struct effort *effort;
};

/* Of the estimates that the truths would give, the shares below the sample's and below the truth.
 */
static void simulate(const struct trial *trial, double *below_sample, double *below_truth)
{
    struct random random = random_start(trial->effort->seed, 0);
    const double *normals = tabulated_normals();
    size_t counts[2] = {0};
    for (size_t resample = 0; resample < trial->resamples; resample++) {
        double estimate = 0;
        for (size_t bin = 0; bin < trial->gaps.count; bin++)
            estimate +=
                fabs(trial->truths[bin] + trial->gaps.errors[bin] * draw_normal(normals, &random));
        counts[0] += estimate < trial->gaps.sum;
        counts[1] += estimate < trial->truth;
    }
    *below_sample = ((double)counts[0] + 0.5) / (double)(trial->resamples + 1);
    *below_truth = (double)counts[1] / (double)trial->resamples;
}

/* Takes some standard errors off each gap, since noise adds most where gaps are none. An interval
 * holds its estimate, so its upper end seldom misses a small truth; the lower end then has that
 * chance to spend, as with Feldman and Cousins (1998). */
static bool allows_less(struct trial *trial, double errors)
{
    double alpha = 1 - trial->effort->confidence, below_sample, below_truth;
    trial->truth = 0;
    for (size_t bin = 0; bin < trial->gaps.count; bin++)
        trial->truth += trial->truths[bin] =
            fmax(trial->gaps.sizes[bin] - errors * trial->gaps.errors[bin], 0);
    simulate(trial, &below_sample, &below_truth);
    return 1 - below_sample > alpha - fmin(alpha / 2, below_truth);
}

/* Makes the gaps larger in proportion, by some standard errors of their sum. */
static bool allows_more(struct trial *trial, double errors)
{
    double variance = 0, sum = 0, below_sample, below_truth;
    for (size_t bin = 0; bin < trial->gaps.count; bin++) {
        variance += trial->gaps.errors[bin] * trial->gaps.errors[bin];
        sum += trial->truths[bin] =
            fmax(trial->gaps.sizes[bin], LEAST_GAP * trial->gaps.errors[bin]);
    }
    trial->truth = trial->gaps.sum + errors * sqrt(variance);
    for (size_t bin = 0; bin < trial->gaps.count; bin++)
        trial->truths[bin] *= trial->truth / sum;
    simulate(trial, &below_sample, &below_truth);
    return below_sample > (1 - trial->effort->confidence) / 2;
}

/* The furthest truth that the sample allows. */
static double furthest(struct trial *trial, bool (*allows)(struct trial *, double errors))
{
    double near = 0, far = 2 * critical_value(trial->effort->confidence, INFINITY) + 1;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (near + far) / 2;
        *(allows(trial, middle) ? &near : &far) = middle;
    }
    allows(trial, near);
    return trial->truth;
}

struct finding miscalibration_interval(const struct ledger *units, double estimate,
                                       const struct effort *effort, size_t *resamples)
{
    struct trial trial = {gaps_of(units), .effort = effort};
    trial.truths = allocate(trial.gaps.count, sizeof *trial.truths);
    *resamples = trial.resamples =
        affordable_resamples(effort, (double)trial.gaps.count * 2 * HALVINGS * COST_OF_A_DRAW);
    struct finding found = {estimate, fmin(furthest(&trial, allows_less), estimate),
                            fmax(furthest(&trial, allows_more), estimate), NAN};
    progress_add(trial.resamples);
    free(trial.truths);
    gaps_free(&trial.gaps);
    return units->part_count > 1 ? found : (struct finding){estimate, NAN, NAN, NAN};
}

/* What noise adds to the estimate when the units take some signs, if the true gaps are the sample's
 * with their noise taken out. */
static double excess_of(const struct gaps *gaps, const double *signs)
{
    double excess = 0;
    for (size_t bin = 0; bin < gaps->count; bin++) {
        double size = gaps->sizes[bin], noise = 0;
        double truth = size * gaps->signal;
        for (size_t unit = 0; unit < gaps->unit_count; unit++)
            noise += signs[unit] * gaps->influences[bin * gaps->unit_count + unit];
        excess += fabs(truth + noise) - truth;
    }
    return excess;
}

/* The mean estimate that a model with these gaps would give on some number of rows. */
static double expected_estimate(const struct gaps *gaps, double rows)
{
    double sum = 0;
    for (size_t bin = 0; bin < gaps->count; bin++) {
        double truth = gaps->sizes[bin] * gaps->signal;
        double error = gaps->errors[bin] * sqrt(gaps->rows / rows), z = truth / error;
        sum += error > 0 ? 2 * error * gsl_ran_ugaussian_pdf(z) + truth * erf(z / M_SQRT2) : truth;
    }
    return sum;
}

/* Equal models differ by the noise that fewer rows add, which the larger sample tells best. */
struct finding miscalibration_test(const struct ledger units[2], bool paired, double estimate,
                                   const struct effort *effort)
{
    struct gaps sides[] = {gaps_of(&units[0]), gaps_of(&units[1])};
    size_t offset = paired ? 0 : sides[0].unit_count, unit_count = offset + sides[1].unit_count;
    size_t count =
        affordable_resamples(effort, (double)(unit_count * (sides[0].count + sides[1].count)));
    double *signs = allocate(unit_count, sizeof *signs), *drawn = allocate(count, sizeof *drawn);
    struct random random = random_start(effort->seed, 0);
    for (size_t resample = 0; resample < count; resample++) {
        for (size_t unit = 0; unit < unit_count; unit++)
            signs[unit] = random_bits(&random) & 1 ? 1 : -1;
        drawn[resample] = excess_of(&sides[1], signs + offset) - excess_of(&sides[0], signs);
    }
    const struct gaps *larger = &sides[sides[1].rows > sides[0].rows];
    double centre =
        estimate + gsl_stats_mean(drawn, 1, count) -
        (expected_estimate(larger, sides[1].rows) - expected_estimate(larger, sides[0].rows));
    for (size_t resample = 0; resample < count; resample++)
        drawn[resample] = centre - drawn[resample];
    struct finding found = percentile_finding(estimate, drawn, count, effort->confidence);
    free(signs);
    free(drawn);
    gaps_free(&sides[0]);
    gaps_free(&sides[1]);
    return found;
}
