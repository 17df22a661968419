/* The bootstrap-t of a sum of influences. Dividing each resample by its own standard error is what
 * keeps the coverage when errors are skewed (Hall, 1988). */
#ifndef MLEVAL_STATS_STUDENTISED_H
#define MLEVAL_STATS_STUDENTISED_H

#include "stats/effort.h"
#include "stats/jackknife.h"

struct pivots {
    double *values; /* for each value in turn, its error over its standard error in each resample */
    size_t count;
};

enum resampling { WITH_REPLACEMENT, WITH_RANDOM_SIGNS };

/* The caller frees the values. */
struct pivots draw_pivots(struct influences influences, enum resampling resampling,
                          const struct effort *effort);

/* Of influences in units of their standard error: how much a few of them dominate. */
struct shape {
    double lean;     /* the sum of cubes, from -1 to 1 */
    double tails[2]; /* the sums of fourth powers below 0 and above; together 1 / n to 1 */
};

struct shape shape_of(const double *influences, size_t count);

enum { DOWN, UP };

/* How many standard errors a value's interval reaches in a direction. It allows for larger errors
 * than any seen if they are `unbounded`. Reorders the value's pivots. */
double pivotal_reach(struct influences influences, struct pivots pivots, size_t value,
                     int direction, bool unbounded, double confidence);

#endif
