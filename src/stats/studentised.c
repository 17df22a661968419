#include "stats/studentised.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 16, FEW_UNITS = 10, COST_OF_A_UNIT = 5 };

/* A resample that misses the only rows with errors has no variance at all. Holding it to this share
 * of the sample's gives about the exact limits for a count of one to three such rows. */
#define LEAST_VARIANCE (1.0 / 16)

/* Resamples cannot reach past the largest error seen, so they fall short on the side of a long
 * tail. The stretch that makes up for it fades as 1 / rows; its factor is from simulation. */
#define UNSEEN_TAIL 4

double standard_error_of(const double *influences, size_t count)
{
    double largest = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        largest = fabs(influences[i]) <= largest ? largest : fabs(influences[i]);
    for (size_t i = 0; largest != 0 && i < count; i++)
        squares += (influences[i] / largest) * (influences[i] / largest);
    return largest * sqrt(squares);
}

/* How often each unit is drawn, for LANES resamples side by side. */
static void draw_counts(struct random random, size_t units, double *counts)
{
    memset(counts, 0, units * LANES * sizeof *counts);
    for (size_t draw = 0; draw < units; draw++)
        for (size_t lane = 0; lane < LANES; lane += 2) {
            uint64_t bits = random_bits(&random);
            counts[((bits >> 32) * units >> 32) * LANES + lane]++;
            counts[((bits & UINT32_MAX) * units >> 32) * LANES + lane + 1]++;
        }
}

/* The influences are in units of the standard error. */
VECTORISED(find_pivots,
           (const double *influences, size_t units, const double *counts, double *restrict pivots),
           (influences, units, counts, pivots))
{
    double sums[LANES] = {0}, squares[LANES] = {0};
    for (size_t unit = 0; unit < units; unit++)
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            double drawn = counts[unit * LANES + lane] * influences[unit];
            sums[lane] += drawn;
            squares[lane] += drawn * influences[unit];
        }
    for (size_t lane = 0; lane < LANES; lane++) {
        double variance = squares[lane] - sums[lane] * sums[lane] / (double)units;
        pivots[lane] = sums[lane] / sqrt(MAXIMUM(variance, LEAST_VARIANCE));
    }
}

struct pivots draw_pivots(struct influences influences, const struct effort *effort)
{
    size_t units = influences.unit_count;
    size_t count = affordable_resamples(effort, (double)units * COST_OF_A_UNIT);
    struct pivots pivots = {allocate(count * influences.value_count, sizeof(double)), count, units};
    double *scaled = duplicate(influences.values, influences.value_count * units, sizeof *scaled);
    for (double *own = scaled; own < scaled + influences.value_count * units; own += units) {
        double error = standard_error_of(own, units);
        for (size_t i = 0; i < units; i++)
            own[i] = error > 0 && isfinite(error) ? own[i] / error : 0;
    }
    double *counts = allocate(units * LANES, sizeof *counts), found[LANES];
    for (size_t first = 0; first < count; first += LANES) {
        draw_counts(random_start(~effort->seed, first), units, counts);
        for (size_t value = 0; value < influences.value_count; value++) {
            find_pivots(scaled + value * units, units, counts, found);
            memcpy(pivots.values + value * count + first, found,
                   MINIMUM(LANES, count - first) * sizeof *found);
        }
    }
    progress_add(count);
    free(counts);
    free(scaled);
    return pivots;
}

/* A few units have too few distinct resamples to show the tails, so Student's t bounds them. */
static struct finding at_least_student(struct finding found, double standard_error, size_t units,
                                       double confidence)
{
    if (units >= FEW_UNITS)
        return found;
    double freedom = (double)units - 1;
    struct finding student = student_finding(
        found.estimate, standard_error * sqrt((double)units / freedom), freedom, confidence);
    return (struct finding){found.estimate, MINIMUM(found.low, student.low),
                            MAXIMUM(found.high, student.high), MAXIMUM(found.p, student.p)};
}

/* From -1 to 1: how much a few units on one side dominate. */
static double lopsidedness(const double *influences, size_t count, double standard_error)
{
    double cubes = 0;
    for (size_t i = 0; standard_error > 0 && i < count; i++) {
        double share = influences[i] / standard_error;
        cubes += share * share * share;
    }
    return cubes;
}

struct finding pivotal_interval(double estimate, const double *influences, bool unbounded,
                                struct pivots pivots, size_t value, double confidence)
{
    double standard_error = standard_error_of(influences, pivots.unit_count);
    double lean = unbounded ? lopsidedness(influences, pivots.unit_count, standard_error) : 0;
    double *own = pivots.values + value * pivots.count, tail = (1 - confidence) / 2;
    double down = standard_error * fmax(upper_quantile(own, pivots.count, tail), 0);
    double up = standard_error * fmax(-lower_quantile(own, pivots.count, tail), 0);
    double stretch = 1 + UNSEEN_TAIL * lean * lean;
    struct finding found = {estimate, estimate - down * (lean < 0 ? stretch : 1),
                            estimate + up * (lean > 0 ? stretch : 1), NAN};
    return at_least_student(found, standard_error, pivots.unit_count, confidence);
}

struct finding pivotal_test(double estimate, double standard_error, struct pivots pivots,
                            size_t value, double confidence)
{
    double *own = pivots.values + value * pivots.count;
    size_t as_far = 0;
    for (size_t i = 0; i < pivots.count; i++) {
        own[i] = fabs(own[i]);
        as_far += own[i] * standard_error >= fabs(estimate);
    }
    double reach = standard_error * upper_quantile(own, pivots.count, 1 - confidence);
    struct finding found = {estimate, estimate - reach, estimate + reach,
                            (double)(as_far + 1) / (double)(pivots.count + 1)};
    return at_least_student(found, standard_error, pivots.unit_count, confidence);
}
