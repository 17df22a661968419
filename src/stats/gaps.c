#include "stats/gaps.h"

#include "base/memory.h"
#include "metrics/losses.h"
#include "stats/buckets.h"
#include "stats/jackknife.h"

#include <gsl/gsl_randist.h>
#include <stdlib.h>

/* A bin that lacks its rare outcome shows no noise. It is given this share, which is from
 * simulation, of the variance of the count that it expected, up to 2. */
#define UNSEEN_NOISE 0.55

void gaps_free(struct gaps *gaps)
{
    free(gaps->sizes);
    free(gaps->errors);
    free(gaps->influences);
}

/* Gaps share the rows, so their sum has only this share of the variance of independent ones'. */
static double share_of_variance(const struct gaps *gaps)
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
    return together < apart ? together / apart : 1;
}

static void find_errors(struct gaps *gaps, double effective_rows, double confidence)
{
    double share = share_of_variance(gaps);
    double for_few_rows = critical_value(confidence, fmax(effective_rows - 1, 1)) /
                          critical_value(confidence, INFINITY);
    for (size_t bin = 0; bin < gaps->count; bin++) {
        double seen =
            standard_error_of(gaps->influences + bin * gaps->unit_count, gaps->unit_count);
        double unseen = UNSEEN_NOISE * fmin(gaps->sizes[bin], 2 / gaps->rows) / gaps->rows;
        gaps->errors[bin] = sqrt(fmax(share * seen * seen, unseen)) * for_few_rows;
    }
    double noise =
        standard_error_of(gaps->errors, gaps->count) / standard_error_of(gaps->sizes, gaps->count);
    gaps->signal = sqrt(fmax(1 - noise * noise, 0));
}

struct gaps gaps_of(const struct ledger *units, double confidence)
{
    size_t bins = units->plan.parameters->bins, unit_count = units->part_count;
    struct moments total = total_of_units(units);
    struct gaps gaps = {allocate(bins, sizeof(double)), allocate(bins, sizeof(double)),
                        allocate(bins * unit_count, sizeof(double)), .unit_count = unit_count,
                        .rows = total.cells[ROWS_CELL]};
    double weight = moments_weight(total);
    for (size_t bin = 0; bin < bins; bin++) {
        double gap = moments_bin(total, GAPS_BY_BIN, bin) / weight;
        double *own = gaps.influences + gaps.count * unit_count;
        for (uint32_t i = 0; i < unit_count; i++) {
            struct moments unit = ledger_part(units, i);
            own[i] = (moments_bin(unit, GAPS_BY_BIN, bin) - gap * moments_weight(unit)) /
                     copysign(weight, gap);
        }
        gaps.sizes[gaps.count] = fabs(gap);
        gaps.sum += fabs(gap);
        gaps.count += gap != 0 || standard_error_of(own, unit_count) > 0;
    }
    find_errors(&gaps, effective_rows_of_units(units, total), confidence);
    free(total.cells);
    return gaps;
}

double expected_estimate(const struct gaps *gaps, double share, double rows)
{
    double sum = 0;
    for (size_t bin = 0; bin < gaps->count; bin++) {
        double truth = gaps->sizes[bin] * share;
        double error = gaps->errors[bin] * sqrt(gaps->rows / rows), z = truth / error;
        sum += error > 0 ? 2 * error * gsl_ran_ugaussian_pdf(z) + truth * erf(z / M_SQRT2) : truth;
    }
    return sum;
}
