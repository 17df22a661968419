/* The population of the metrics that are functions of moments. */
#ifndef MLEVAL_STATS_BUCKETS_H
#define MLEVAL_STATS_BUCKETS_H

#include "stats/target.h"
#include "summary/ledger.h"

/* Takes over the ledger, each of whose parts is a unit. */
struct population population_of_buckets(struct ledger units, struct targets targets);

/* The caller frees the cells. */
struct moments total_of_units(const struct ledger *units);

/* Kish's number, from how unevenly the units weigh. */
double effective_rows_of_units(const struct ledger *units, struct moments total);

#endif
