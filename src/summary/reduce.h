/* Adds rows that are all of one part to their moments, many at a time. */
#ifndef MLEVAL_SUMMARY_REDUCE_H
#define MLEVAL_SUMMARY_REDUCE_H

#include "summary/moments.h"

void moments_add_rows(struct moments moments, const struct rows *rows);

struct sum sum_of(const double *values, size_t count);

/* Of values that are not negative. */
double peak_of(const double *values, size_t count);

#endif
