/* Whether two models of a race really differ, by the tests of mleval-compare. */
#ifndef MLEVAL_CV_SIGNIFICANCE_H
#define MLEVAL_CV_SIGNIFICANCE_H

#include "cv/race.h"

#define CV_ALPHA 0.05

/* The two-sided p of one metric's difference, or NaN. It is one of `tests` like it.
 * With a single fold, the models must have kept their guesses. */
double p_of_difference(const struct problem *problem, const struct model *best,
                       const struct model *other, struct text metric, size_t tests);

#endif
