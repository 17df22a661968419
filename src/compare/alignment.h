/* Lines the models of a contest up row for row, and refuses them if their rows differ. */
#ifndef MLEVAL_COMPARE_ALIGNMENT_H
#define MLEVAL_COMPARE_ALIGNMENT_H

#include "compare/contest.h"

/* Puts paired models' rows in the order of the slots. A row that one skips, all skip. */
bool align_rows(struct contest *contest, struct error *error);

/* Once labels are classes: whether paired rows agree in their truth, weight and fold. */
bool check_pairs(const struct contest *contest, struct error *error);

#endif
