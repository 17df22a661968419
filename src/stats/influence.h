/* Intervals and tests for values that change smoothly with the weights of their units. Each value
 * is resampled as a sum of influences, and the ends are then bent to its own curve. */
#ifndef MLEVAL_STATS_INFLUENCE_H
#define MLEVAL_STATS_INFLUENCE_H

#include "stats/target.h"

/* The ends are equal if no unit has any influence. Returns the number of resamples. */
size_t bound_by_influence(const struct population *population, struct targets targets,
                          const struct effort *effort);

/* The second population's one value, less `sign` times the first's. */
struct difference {
    const struct population *sides;
    double sign;
    bool paired; /* their units are the same rows */
    double estimate;
    double freedom; /* if it rests on the rows of a rare class; else INFINITY */
};

/* The p is never 0. */
struct finding test_by_influence(struct difference difference, const struct effort *effort);

#endif
