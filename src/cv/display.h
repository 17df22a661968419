/* The standings as a table and as a picture. Both borrow from them. */
#ifndef MLEVAL_CV_DISPLAY_H
#define MLEVAL_CV_DISPLAY_H

#include "cv/standings.h"
#include "report/figure.h"
#include "report/grid.h"

struct grid standings_grid(const struct standings *standings);
struct figure standings_figure(const struct standings *standings);

#endif
