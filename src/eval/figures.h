/* What --plot draws for each kind of evaluation. */
#ifndef MLEVAL_EVAL_FIGURES_H
#define MLEVAL_EVAL_FIGURES_H

#include "eval/evaluation.h"
#include "report/figure.h"

/* For the request's extra needs. */
unsigned figure_needs(const struct family *family);

/* Of a settled evaluation: its segments, or else its folds, and then the whole input. */
struct figure figure_of(const struct evaluation *evaluation);

#endif
