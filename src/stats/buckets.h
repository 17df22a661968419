/* The population of the metrics that are functions of moments. */
#ifndef MLEVAL_STATS_BUCKETS_H
#define MLEVAL_STATS_BUCKETS_H

#include "stats/target.h"
#include "summary/ledger.h"

/* Takes over the ledger, each of whose parts is a unit. */
struct population population_of_buckets(struct ledger units, struct targets targets);

#endif
