#include "stats/miscalibration.h"

#include "base/memory.h"
#include "base/progress.h"
#include "stats/bootstrap.h"
#include "stats/gaps.h"
#include "stats/normals.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum { HALVINGS = 16, COST_OF_A_DRAW = 2 };

/* In looking for the upper end, no true gap is under this many of its standard errors. The number
 * is from simulation. */
#define LEAST_GAP 0.3

/* Tries true gaps against the sample. */
struct trial {
    struct gaps gaps;
    double *truths, truth; /* for each bin, and their sum */
    double seen;           /* the estimate */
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
        counts[0] += estimate < trial->seen;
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
    trial->truth = trial->seen + errors * sqrt(variance);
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
    struct trial trial = {gaps_of(units, effort->confidence), .seen = estimate, .effort = effort};
    trial.truths = allocate(trial.gaps.count, sizeof *trial.truths);
    *resamples = trial.resamples =
        affordable_resamples(effort, (double)trial.gaps.count * 2 * HALVINGS * COST_OF_A_DRAW);
    struct finding found = {estimate, fmin(furthest(&trial, allows_less), estimate), .p = NAN};
    /* Less than noise alone would give is luck, and must not rule out every truth. */
    trial.seen = fmax(estimate, expected_estimate(&trial.gaps, 0, trial.gaps.rows));
    found.high = furthest(&trial, allows_more);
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

/* What noise adds to the difference in each of `count` resamples. The caller frees. */
static double *draw_excesses(const struct gaps sides[2], bool paired, size_t count, uint64_t seed)
{
    size_t offset = paired ? 0 : sides[0].unit_count, unit_count = offset + sides[1].unit_count;
    double *signs = allocate(unit_count, sizeof *signs), *drawn = allocate(count, sizeof *drawn);
    struct random random = random_start(seed, 0);
    for (size_t resample = 0; resample < count; resample++) {
        for (size_t unit = 0; unit < unit_count; unit++)
            signs[unit] = random_bits(&random) & 1 ? 1 : -1;
        drawn[resample] = excess_of(&sides[1], signs + offset) - excess_of(&sides[0], signs);
    }
    free(signs);
    return drawn;
}

/* If noise adds `bias` on average. */
static struct finding finding_with_bias(double estimate, double bias, const double *excesses,
                                        size_t count, double confidence)
{
    double centre = estimate - bias + gsl_stats_mean(excesses, 1, count);
    double *truths = allocate(count, sizeof *truths);
    for (size_t i = 0; i < count; i++)
        truths[i] = centre - excesses[i];
    struct finding found = percentile_finding(estimate, truths, count, confidence);
    free(truths);
    return found;
}

/* The better model may be all noise, so less of a doubtful signal is believed. */
static double bias_of(const struct gaps *gaps, bool is_better)
{
    double share = is_better ? pow(gaps->signal, 4) : gaps->signal;
    return expected_estimate(gaps, share, gaps->rows) - share * gaps->sum;
}

/* Equal models differ only by the noise that fewer rows add, which the larger sample tells best.
 * The interval must hold for unequal ones too, so its far end takes each one's own bias. */
struct finding miscalibration_test(const struct ledger units[2], bool paired, double estimate,
                                   const struct effort *effort)
{
    double confidence = effort->confidence;
    struct gaps sides[] = {gaps_of(&units[0], confidence), gaps_of(&units[1], confidence)};
    struct gaps *larger = &sides[sides[1].rows > sides[0].rows];
    size_t count = affordable_resamples(effort, (double)(sides[0].unit_count * sides[0].count +
                                                         sides[1].unit_count * sides[1].count));
    double *excesses = draw_excesses(sides, paired, count, effort->seed);
    double if_equal = expected_estimate(larger, larger->signal, sides[1].rows) -
                      expected_estimate(larger, larger->signal, sides[0].rows);
    bool is_worse = estimate > 0;
    double if_not = bias_of(&sides[1], !is_worse) - bias_of(&sides[0], is_worse);
    struct finding found = finding_with_bias(estimate, if_equal, excesses, count, confidence);
    struct finding apart = finding_with_bias(estimate, if_not, excesses, count, confidence);
    found.low = is_worse ? found.low : fmin(found.low, apart.low);
    found.high = is_worse ? fmax(found.high, apart.high) : found.high;
    free(excesses);
    gaps_free(&sides[0]);
    gaps_free(&sides[1]);
    return found;
}
