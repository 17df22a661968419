/* --approx: rankings and medians from histograms, each with a bound on its error. */
#ifndef MLEVAL_EVAL_APPROX_H
#define MLEVAL_EVAL_APPROX_H

#include "eval/evaluation.h"

/* Under --approx, a metric that reads every row fits only if its error has a bound. */
bool fits_approx(const struct evaluation *evaluation, const struct choice *choice,
                 struct error *error);

/* Puts each metric's bound after it. */
void add_error_bounds(struct evaluation *evaluation);

/* A ranking in which the scores of each bin tie at its lower edge. Its curve is made of true
 * points, and its statistics are yet to be measured. */
struct ranking ranking_of_sketch(const struct sketch *sketch, struct part_list parts, size_t layer);

/* Sets the errors and weights that the median is taken from, and the doubt in that. */
void residuals_of_sketch(struct residuals *residuals, const struct sketch *sketch,
                         struct part_list parts);

#endif
