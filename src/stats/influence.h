/* Intervals for the metrics that are functions of moments. Each is treated as a sum of its units'
 * influences, which are found by nudging each unit's weight and measuring again. */
#ifndef MLEVAL_STATS_INFLUENCE_H
#define MLEVAL_STATS_INFLUENCE_H

#include "stats/studentised.h"
#include "stats/target.h"
#include "summary/ledger.h"

/* Each part of `units` is one. The caller frees the values. */
struct influences influences_of(const struct ledger *units, struct targets targets);

/* The ends are equal if no unit has any influence. Returns the number of resamples. */
size_t bound_by_influence(const struct ledger *units, struct targets targets,
                          const struct effort *effort);

#endif
