/* A figure as one self-contained SVG file. */
#ifndef MLEVAL_REPORT_SVG_H
#define MLEVAL_REPORT_SVG_H

#include "report/figure.h"

void add_svg(struct buffer *out, const struct figure *figure);

#endif
