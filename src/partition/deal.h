/* Plain and stratified draws: each class gets a deck of parts, which is dealt to its rows. */
#ifndef MLEVAL_PARTITION_DEAL_H
#define MLEVAL_PARTITION_DEAL_H

#include "base/random.h"
#include "partition/numbering.h"
#include "partition/row_parts.h"

/* Every class comes within one row of its share of each part, and equal folds within one row of
 * each other. Contiguous decks are not shuffled, which gives scikit-learn's KFold and
 * StratifiedKFold. The caller frees the list. */
struct row_parts deal_rows(const struct numbering *classes, const struct shares *shares,
                           bool contiguous, struct random *random, unsigned jobs);

#endif
