/* The value of a chosen metric on a summary. */
#ifndef MLEVAL_METRICS_MEASURE_H
#define MLEVAL_METRICS_MEASURE_H

#include "metrics/choice.h"
#include "summary/summary.h"

/* `class` is used by the scopes that have one. The number is finite, or NaN with a reason. */
struct value measure(const struct summary *summary, const struct choice *choice, uint32_t class);

/* The mean of a metric over the classes' rankings: plain, or by each class's weight. */
struct value mean_over_rankings(const struct scores *scores,
                                struct value (*metric)(const struct ranking *), bool by_weight);

#endif
