/* The bootstrap of one class's ranking. Neighbouring scores are pooled into a few hundred units, so
 * a resample costs the same for any number of rows. */
#ifndef MLEVAL_STATS_CURVE_H
#define MLEVAL_STATS_CURVE_H

#include "stats/target.h"

/* The ranking must still have its scores, and the targets are metrics of it. */
struct replicates replicate_ranking(const struct ranking *ranking, struct targets targets,
                                    const struct effort *effort, uint64_t stream);

/* A lower limit for the largest gap between the true and false positive rates. */
double least_rate_gap(const struct ranking *ranking, double gap, double confidence);

#endif
