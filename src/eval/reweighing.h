/* The bootstrap of the metrics that need every row, by evaluating the rows again under other
 * weights. Many rows are stood in for by a sample of each class. */
#ifndef MLEVAL_EVAL_REWEIGHING_H
#define MLEVAL_EVAL_REWEIGHING_H

#include "eval/evaluation.h"
#include "stats/target.h"

/* `models` holds the same rows as each of one or two models predicts them, and the targets are an
 * equal share for each. */
struct replicates replicate_rows(const struct evaluation *evaluation, const struct rows *models,
                                 size_t model_count, struct targets targets,
                                 const struct effort *effort, uint64_t stream);

#endif
