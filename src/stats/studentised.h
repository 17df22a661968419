/* The bootstrap-t of a sum of influences. Dividing each resample by its own standard error is what
 * keeps the coverage when errors are skewed (Hall, 1988). */
#ifndef MLEVAL_STATS_STUDENTISED_H
#define MLEVAL_STATS_STUDENTISED_H

#include "stats/effort.h"
#include "stats/finding.h"

#include <stdbool.h>

/* For each of some values in turn, how far each independent unit moves it. They sum to 0. */
struct influences {
    double *values;
    size_t value_count, unit_count;
};

struct pivots {
    double *values; /* for each value in turn, its error over its standard error in each resample */
    size_t count, unit_count;
};

double standard_error_of(const double *influences, size_t count);

/* The caller frees the values. */
struct pivots draw_pivots(struct influences influences, const struct effort *effort);

/* Both reorder the value's pivots. The first has equal tails, allows for larger errors than any
 * seen if they are `unbounded`, and has no p. The second reaches equally far to both sides, which
 * holds a test's level better, and its p is never 0. */
struct finding pivotal_interval(double estimate, const double *influences, bool unbounded,
                                struct pivots pivots, size_t value, double confidence);
struct finding pivotal_test(double estimate, double standard_error, struct pivots pivots,
                            size_t value, double confidence);

#endif
