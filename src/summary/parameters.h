/* Settings that some metrics take. */
#ifndef MLEVAL_SUMMARY_PARAMETERS_H
#define MLEVAL_SUMMARY_PARAMETERS_H

#include <stddef.h>

enum { MOST_BINS = 1000 };

enum zero_division { UNDEFINED_IS_ZERO, UNDEFINED_IS_ONE, UNDEFINED_IS_SKIPPED };

struct parameters {
    double beta, delta, quantile, power, max_fpr, threshold, cost_fp, cost_fn;
    size_t bins, top;
    enum zero_division zero_division;
};

#define USUAL_PARAMETERS                                                                           \
    {                                                                                              \
        .beta = 1, .delta = 1, .quantile = 0.5, .power = 1.5, .max_fpr = 0.1, .threshold = 0.5,    \
        .cost_fp = 1, .cost_fn = 1, .bins = 10, .top = 2                                           \
    }

#endif
