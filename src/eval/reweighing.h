/* Populations for the metrics that need every row, which are evaluated again under other weights.
 */
#ifndef MLEVAL_EVAL_REWEIGHING_H
#define MLEVAL_EVAL_REWEIGHING_H

#include "eval/evaluation.h"
#include "stats/target.h"

/* For a bootstrap of numbers: each row is a unit. */
struct population population_of_rows(const struct evaluation *evaluation, const struct rows *rows,
                                     struct targets targets, const struct effort *effort);

/* A jackknife measures once for each unit, so for it many rows are dealt into a few hundred.
 * `models` are the same rows as each of some models predicts them, and all get the same units. */
struct population population_of_dealt_rows(const struct evaluation *evaluation,
                                           const struct rows *const *models, size_t model_count,
                                           size_t model, struct targets targets,
                                           const struct effort *effort);

#endif
