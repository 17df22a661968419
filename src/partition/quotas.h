/* How many rows of each class go to each part of a holdout split. */
#ifndef MLEVAL_PARTITION_QUOTAS_H
#define MLEVAL_PARTITION_QUOTAS_H

#include "base/random.h"
#include "partition/numbering.h"
#include "partition/row_parts.h"

struct quota {
    uint64_t rows[ROLE_GAP];
};

/* Each quota is the class's exact share, rounded up or down without bias, and yet every class and
 * every part keeps its size. The caller frees. */
struct quota *draw_quotas(const struct numbering *classes, const struct shares *shares,
                          struct random *random);

#endif
