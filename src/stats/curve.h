/* The population of one class's ranking. Neighbouring scores are pooled into a few hundred units,
 * so measuring it costs the same for any number of rows. */
#ifndef MLEVAL_STATS_CURVE_H
#define MLEVAL_STATS_CURVE_H

#include "stats/areas.h"

/* The ranking must still have its scores, and the targets are metrics of it. A bootstrap needs the
 * prior, and a jackknife does not. */
struct population population_of_ranking(const struct ranking *ranking, struct targets targets,
                                        bool with_prior);

struct area_support support_of_ranking(const struct ranking *ranking);

/* A lower limit for the largest gap between the true and false positive rates. `resampled` is the
 * mean of its replicates. */
double least_rate_gap(const struct ranking *ranking, double gap, double resampled,
                      double confidence);

#endif
