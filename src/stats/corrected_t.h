/* Inference from the folds of a cross-validation. Their training sets overlap, so their values
   are not independent and a plain t-test is far too sure. Nadeau and Bengio (2003) widen the
   variance of the mean by the ratio of test rows to training rows. */
#ifndef MLEVAL_STATS_CORRECTED_T_H
#define MLEVAL_STATS_CORRECTED_T_H

#include <stddef.h>

#include "stats/finding.h"

/* Test rows over training rows, when each of k folds is tested on and the others trained on. */
static inline double kfold_test_ratio(size_t k)
{
    return 1 / ((double)k - 1);
}

/* The corrected resampled t-test of whether the mean of `values`, which are one model's values
   less another's on the same folds, is 0; and the mean's interval. All but the estimate is NaN
   with fewer than two values, and everything if a value is NaN. */
struct finding corrected_t_test(const double *values, size_t count, double test_ratio,
                                double confidence);

#endif
