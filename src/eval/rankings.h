/* Keeps scores in a store's piles, and builds the classes' rankings from them. */
#ifndef MLEVAL_EVAL_RANKINGS_H
#define MLEVAL_EVAL_RANKINGS_H

#include "eval/evaluation.h"

/* If only the positive class is ranked, its scores are kept as the items of a `struct side`.
 * Otherwise whole rows are. */
enum { NEGATIVE_PILE, POSITIVE_PILE };
enum { SCORE_PILE, PLACE_PILE, WEIGHT_PILE };

bool keeps_whole_rows(const struct evaluation *evaluation);

void rankings_start(struct evaluation *evaluation);
void rankings_prepare(const struct evaluation *evaluation, const struct rows *rows,
                      struct deposit *deposit);
void rankings_settle(struct evaluation *evaluation);

/* Sets the rankings and pairwise AUCs that the evaluation needs. */
void rankings_build(const struct evaluation *evaluation, struct part_list parts, unsigned jobs,
                    struct scores *scores);

#endif
