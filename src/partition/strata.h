/* Makes a census's classes, and their names, from labels or from numbers. */
#ifndef MLEVAL_PARTITION_STRATA_H
#define MLEVAL_PARTITION_STRATA_H

#include "partition/census.h"

/* The rows come numbered by label. */
bool strata_from_labels(struct census *census, struct labels *labels, const struct scheme *scheme,
                        struct error *error);

/* The numbers come as the census's keys, which this uses up. */
void strata_from_bins(struct census *census, size_t bins, unsigned jobs);

/* numbering_renumber for the classes, which take along the names that they had. */
void strata_renumber(struct census *census, const uint32_t *map, const struct text *names,
                     size_t count);

#endif
