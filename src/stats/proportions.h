/* Inference for shares of rows. */
#ifndef MLEVAL_STATS_PROPORTIONS_H
#define MLEVAL_STATS_PROPORTIONS_H

#include "metrics/metric.h"
#include "stats/finding.h"

#include <stdint.h>

/* Wilson's (1927) score interval. It has no p. */
struct finding wilson_interval(double share, double trials, double confidence);

/* The same, for `z` standard errors. */
struct finding wilson_reaching(double share, double trials, double z);

/* How many unweighted trials a weighted proportion is worth. `squared` is the same proportion with
 * every weight squared. */
double effective_trials(struct value share, struct value squared);

/* Of `rows` pairs, `gains` hold only for the second member and `losses` only for the first. The p
 * is McNemar's, exact, and the interval for the change in share is Bonett and Price's (2012). */
struct finding mcnemar_test(uint32_t gains, uint32_t losses, double rows, double confidence);

#endif
