#include "stats/studentised.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "stats/finding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 16, COST_OF_A_UNIT = 5 };

/* A resample that misses the only rows with errors has no variance at all. Holding it to this share
 * of the sample's gives about the exact limits for a count of one to three such rows. */
#define LEAST_VARIANCE (1.0 / 16)

/* The factor of the allowance for unseen errors, which is from simulation. */
#define UNSEEN_TAIL 30

/* A variance that rests on fewer units than this makes resamples erratic. */
#define STEADY_UNITS 50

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

static void draw_signs(struct random random, size_t units, double *counts)
{
    for (size_t unit = 0; unit < units; unit++) {
        uint64_t bits = random_bits(&random);
        for (size_t lane = 0; lane < LANES; lane++)
            counts[unit * LANES + lane] = bits >> lane & 1 ? 1 : -1;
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
            squares[lane] += fabs(drawn * influences[unit]);
        }
    for (size_t lane = 0; lane < LANES; lane++) {
        double variance = squares[lane] - sums[lane] * sums[lane] / (double)units;
        pivots[lane] = sums[lane] / sqrt(MAXIMUM(variance, LEAST_VARIANCE));
    }
}

struct pivots draw_pivots(struct influences influences, enum resampling resampling,
                          const struct effort *effort)
{
    size_t units = influences.unit_count;
    size_t count = affordable_resamples(effort, (double)units * COST_OF_A_UNIT);
    struct pivots pivots = {allocate(count * influences.value_count, sizeof(double)), count};
    double *scaled = duplicate(influences.values, influences.value_count * units, sizeof *scaled);
    for (double *own = scaled; own < scaled + influences.value_count * units; own += units) {
        double error = standard_error_of(own, units);
        for (size_t i = 0; i < units; i++)
            own[i] = error > 0 && isfinite(error) ? own[i] / error : 0;
    }
    double *counts = allocate(units * LANES, sizeof *counts), found[LANES];
    for (size_t first = 0; first < count; first += LANES) {
        (resampling == WITH_REPLACEMENT ? draw_counts : draw_signs)(
            random_start(~effort->seed, first), units, counts);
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

struct shape shape_of(const double *influences, size_t count)
{
    double error = standard_error_of(influences, count);
    struct shape shape = {0};
    for (size_t i = 0; error > 0 && i < count; i++) {
        double share = influences[i] / error, cube = share * share * share;
        shape.lean += cube;
        shape.tails[share > 0] += cube * share;
    }
    return shape;
}

/* Resamples cannot reach past the largest error seen, so they fall short on the side of a long
 * tail. This is 0 for a normal one. */
static double unseen_tail(struct shape shape, int direction, size_t units)
{
    double excess = fmax(shape.tails[direction] - 1.5 / (double)units, 0);
    return UNSEEN_TAIL * excess * sqrt(excess);
}

/* Holds a reach near Cornish and Fisher's expansion, which for a rare event is close to the exact
 * limit of its count. The band for its next term is from simulation. */
static double steadied(double reach, struct shape shape, int direction, double confidence)
{
    double z = critical_value(confidence, INFINITY),
           dominance = shape.tails[DOWN] + shape.tails[UP];
    double skewed = z + (direction == UP ? 1 : -1) * shape.lean * (2 * z * z + 1) / 6;
    double slack = dominance * z * z * z;
    return dominance * STEADY_UNITS < 1 ? reach
                                        : fmin(fmax(reach, skewed + slack / 6), skewed + slack / 4);
}

double pivotal_reach(struct influences influences, struct pivots pivots, size_t value,
                     int direction, bool unbounded, double confidence)
{
    struct shape shape = shape_of(influences_on(influences, value), influences.unit_count);
    double *own = pivots.values + value * pivots.count, tail = (1 - confidence) / 2;
    double reach = fmax(direction == DOWN ? upper_quantile(own, pivots.count, tail)
                                          : -lower_quantile(own, pivots.count, tail),
                        0);
    return unbounded ? reach + unseen_tail(shape, direction, influences.unit_count)
                     : steadied(reach, shape, direction, confidence);
}
