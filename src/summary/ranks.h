/* Quantiles and ranks of values with weights, which may be NULL. */
#ifndef MLEVAL_SUMMARY_RANKS_H
#define MLEVAL_SUMMARY_RANKS_H

#include <stddef.h>

struct sample {
    const double *values, *weights;
    size_t count;
    unsigned jobs;
};

/* The least value with that share of the weight at or below it. If the share is met exactly, the
 * mean of it and the next. The sample must have some weight. */
double sample_quantile(struct sample sample, double share);

/* For each value, the weight below it and half of the weight equal to it. The caller frees. */
double *sample_mid_ranks(struct sample sample);

#endif
