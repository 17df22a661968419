#include "stats/influence.h"

#include "base/memory.h"
#include "base/random.h"
#include "metrics/losses.h"

#include <gsl/gsl_cdf.h>
#include <stdlib.h>

#define NUDGE 0x1p-10
/* Influences below this share of a value are the rounding of the nudge. */
#define ROUNDING 1e-12
/* A bin's gap of fewer standard errors than this may well be none. */
#define CLEAR_GAP 2.5

static void measure_moments(struct moments moments, struct targets targets, double *values)
{
    struct summary summary = {.residuals.moments = moments, .scores.moments = moments};
    totals_from_moments(&summary.totals, moments);
    measure_targets(targets, &summary, values);
}

static double rows_of(const struct ledger *units, size_t unit)
{
    return ledger_part(units, (uint32_t)unit).cells[ROWS_CELL];
}

static struct moments total_of(const struct ledger *units)
{
    struct moments total = moments_create(&units->plan);
    for (uint32_t unit = 0; unit < units->part_count; unit++)
        moments_merge(total, ledger_part(units, unit), 1);
    return total;
}

/* The number of rows is not in doubt, so a total such as sse owes nothing to a unit's size. */
static void discount_size(const struct ledger *units, double rows, double value, double *influences)
{
    double sum = 0;
    for (size_t unit = 0; unit < units->part_count; unit++)
        sum += influences[unit];
    for (size_t unit = 0; unit < units->part_count; unit++)
        influences[unit] -= sum * (rows_of(units, unit) / rows);
    if (standard_error_of(influences, units->part_count) <=
        ROUNDING * fabs(value) * sqrt((double)units->part_count))
        memset(influences, 0, units->part_count * sizeof *influences);
}

struct influences influences_of(const struct ledger *units, struct targets targets)
{
    size_t count = units->part_count;
    struct influences found = {allocate(targets.count * count, sizeof(double)), targets.count,
                               count};
    struct moments total = total_of(units), nudged = moments_create(&units->plan);
    double *before = allocate(2 * targets.count, sizeof *before), *after = before + targets.count;
    measure_moments(total, targets, before);
    for (uint32_t unit = 0; unit < count; unit++) {
        memcpy(nudged.cells, total.cells, units->plan.size * sizeof *total.cells);
        moments_merge(nudged, ledger_part(units, unit), NUDGE);
        measure_moments(nudged, targets, after);
        for (size_t i = 0; i < targets.count; i++)
            found.values[i * count + unit] = (after[i] - before[i]) / NUDGE;
    }
    for (size_t i = 0; i < targets.count; i++)
        discount_size(units, total.cells[ROWS_CELL], before[i], found.values + i * count);
    free(before);
    free(nudged.cells);
    free(total.cells);
    return found;
}

/* Bends an end that was found on a straight line to the metric's own curve, as the ABC interval
 * does (DiCiccio and Efron, 1992): it weighs the units by their influence, and measures. */
static double along_curve(const struct ledger *units, struct target *target,
                          const double *influences, double error, double end)
{
    double estimate = target->finding.estimate, tilt = (end - estimate) / error / error;
    double lightest = 0, rows = 0, tilted_rows = 0, value;
    for (size_t unit = 0; unit < units->part_count; unit++)
        lightest = fmin(lightest, tilt * influences[unit]);
    /* No weight may turn negative; the rest of the way is straight. */
    double reached = lightest < -1 ? -1 / lightest : 1;
    for (size_t unit = 0; unit < units->part_count; unit++) {
        rows += rows_of(units, unit);
        tilted_rows += rows_of(units, unit) * (1 + reached * tilt * influences[unit]);
    }
    struct moments tilted = moments_create(&units->plan);
    for (uint32_t unit = 0; unit < units->part_count; unit++)
        moments_merge(tilted, ledger_part(units, unit),
                      fmax(1 + reached * tilt * influences[unit], 0) * rows / tilted_rows);
    measure_moments(tilted, (struct targets){target, 1}, &value);
    free(tilted.cells);
    return (value - estimate) * tilt > 0 ? estimate + (value - estimate) / reached : end;
}

/* How far noise alone may raise the calibration error. It sums the sizes of gaps, so the noise of a
 * bin whose gap may be none always adds to it (Fang and Santos, 2019). */
static double calibration_excess(const struct ledger *units, const struct effort *effort)
{
    size_t count = effort->fewer_resamples;
    struct moments total = total_of(units);
    struct random random = random_start(effort->seed, 0);
    double weight = moments_weight(total), *excesses = allocate_zeroed(count, sizeof *excesses);
    for (size_t bin = 0; bin < units->plan.parameters->bins; bin++) {
        double gap = moments_bin(total, GAPS_BY_BIN, bin) / weight, variance = 0;
        for (uint32_t i = 0; i < units->part_count; i++) {
            struct moments unit = ledger_part(units, i);
            double own =
                (moments_bin(unit, GAPS_BY_BIN, bin) - gap * moments_weight(unit)) / weight;
            variance += own * own;
        }
        double error = sqrt(variance), clear = fmax(fabs(gap) - CLEAR_GAP * error, 0);
        for (size_t i = 0; error > 0 && i < count; i++) {
            double noise = error * gsl_cdf_ugaussian_Pinv(random_fraction(&random) + 0x1p-54);
            excesses[i] += fabs(clear + noise) - clear;
        }
    }
    double excess = upper_quantile(excesses, count, (1 - effort->confidence) / 2);
    free(excesses);
    free(total.cells);
    return excess;
}

size_t bound_by_influence(const struct ledger *units, struct targets targets,
                          const struct effort *effort)
{
    struct influences influences = influences_of(units, targets);
    struct pivots pivots = draw_pivots(influences, effort);
    for (size_t i = 0; i < targets.count; i++) {
        struct target *target = &targets.list[i];
        const struct metric *metric = target->choice->metric;
        const double *own = influences.values + i * influences.unit_count;
        double error = standard_error_of(own, influences.unit_count);
        struct finding found = pivotal_interval(target->finding.estimate, own, metric->of_residuals,
                                                pivots, i, effort->confidence);
        if (error > 0 && metric->of_scores && metric->needs & NEEDS(GAPS_BY_BIN)) {
            found.low = found.estimate - calibration_excess(units, effort);
        } else if (error > 0) {
            found.low = along_curve(units, target, own, error, found.low);
            found.high = along_curve(units, target, own, error, found.high);
        }
        target->finding = found;
    }
    free(pivots.values);
    free(influences.values);
    return pivots.count;
}
