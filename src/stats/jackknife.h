/* How far each unit moves some values, found by leaving it out (Tukey, 1958). Unlike a slope, this
 * sees the whole effect of a row that dominates a ratio or a curve. */
#ifndef MLEVAL_STATS_JACKKNIFE_H
#define MLEVAL_STATS_JACKKNIFE_H

#include "stats/population.h"

struct influences {
    double *values; /* `unit_count` for each value in turn; their squares sum to its variance */
    size_t value_count, unit_count;
    double *measured, *biases; /* for each value */
};

/* A unit without which a value is undefined has no influence on it. */
struct influences jackknife(const struct population *population, unsigned jobs);
void influences_free(struct influences *influences);

static inline double *influences_on(struct influences influences, size_t value)
{
    return influences.values + value * influences.unit_count;
}

double standard_error_of(const double *influences, size_t count);

#endif
