/* The population of the metrics that need every row, which are evaluated again under other weights.
 * Many rows are stood in for by a sample of each class. */
#ifndef MLEVAL_EVAL_REWEIGHING_H
#define MLEVAL_EVAL_REWEIGHING_H

#include "eval/evaluation.h"
#include "stats/areas.h"

/* A jackknife measures once for each unit, so for it many rows are dealt into a few hundred. */
enum units { SINGLE_ROWS, DEALT_ROWS };

/* Models of the same rows get the same units. */
struct population population_of_rows(const struct evaluation *evaluation, const struct rows *rows,
                                     enum units units, struct targets targets,
                                     const struct effort *effort);

/* Of the mean of the classes' areas, for rows of scores. */
struct area_support support_of_rows(const struct rows *rows);

#endif
