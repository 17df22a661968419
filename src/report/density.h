/* Predicted numbers as a figure: rows are counted in bins, so any number make a small one. */
#ifndef MLEVAL_REPORT_DENSITY_H
#define MLEVAL_REPORT_DENSITY_H

#include "report/figure.h"

struct predictions {
    const double *actual, *predicted;
    size_t count;
};

/* The axes that all the panels of a figure share. */
struct density_axes {
    struct axis values, errors;
};

/* A few wild rows are left outside, or they would squeeze the rest into one bin. */
struct density_axes density_axes_for(struct predictions predictions);

/* Adds two panels: predicted against actual, and error against predicted. `name` may be empty.
 * Returns how many rows are missing from one or both. */
size_t figure_add_densities(struct figure *figure, struct text name, struct predictions predictions,
                            struct density_axes axes);

#endif
