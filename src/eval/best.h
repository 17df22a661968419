/* The threshold that is best by one metric, among those that meet the constraints. */
#ifndef MLEVAL_EVAL_BEST_H
#define MLEVAL_EVAL_BEST_H

#include "eval/evaluation.h"

/* Whether the goal and the constraints are metrics that a threshold decides. */
bool check_search(const struct evaluation *evaluation, struct error *error);

/* Sets the summary's threshold and confusion from its positive class's ranking. */
void cut_at_best_threshold(const struct evaluation *evaluation, unsigned jobs,
                           struct summary *summary);

#endif
