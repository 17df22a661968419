/* Holm's correction, which bounds the chance of any false alarm among several tests. */
#ifndef MLEVAL_STATS_HOLM_H
#define MLEVAL_STATS_HOLM_H

#include <stddef.h>

/* A p that is NaN stays so, and does not count as a test. */
void holm_adjust(const double *p, size_t count, double *adjusted);

#endif
