/* Numbers as people like to read them. */
#ifndef MLEVAL_REPORT_READABLE_H
#define MLEVAL_REPORT_READABLE_H

#include "report/grid.h"

/* The length of a printed number before its point or exponent. */
size_t before_point(struct text number);

/* About four digits unless `digits` is not 0. */
void add_readable(struct buffer *out, double value, enum grid_kind kind, int digits);
void add_readable_interval(struct buffer *out, double low, double high, enum grid_kind kind,
                           int digits);

#endif
