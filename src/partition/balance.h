/* Draws that keep groups whole, and balance the parts in size and in each class. */
#ifndef MLEVAL_PARTITION_BALANCE_H
#define MLEVAL_PARTITION_BALANCE_H

#include "base/random.h"
#include "partition/loads.h"

/* Returns each group's part, for the caller to free. Every part that should have rows gets some,
 * so there must be as many groups as such parts. */
uint32_t *balance_groups(const struct loads *loads, const struct shares *shares,
                         struct random *random);

#endif
