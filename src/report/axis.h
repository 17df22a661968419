/* The range of values along one side of a plot. */
#ifndef MLEVAL_REPORT_AXIS_H
#define MLEVAL_REPORT_AXIS_H

#include <math.h>

/* An axis whose ends are equal is fitted to what is drawn. */
struct axis {
    const char *label; /* not copied */
    double low, high;
};

/* An axis that holds nothing yet, for axis_include to widen. */
#define EMPTY_AXIS ((struct axis){.low = INFINITY, .high = -INFINITY})

static inline void axis_include(struct axis *axis, double value)
{
    if (isfinite(value)) {
        axis->low = value < axis->low ? value : axis->low;
        axis->high = value > axis->high ? value : axis->high;
    }
}

/* 0 at the low end and 1 at the high. Halves keep the widest of ranges finite. */
static inline double axis_share(struct axis axis, double value)
{
    return (value / 2 - axis.low / 2) / (axis.high / 2 - axis.low / 2);
}

/* The given axis if it has ends, and otherwise the data's with a margin. */
struct axis axis_fitted(struct axis given, struct axis data);

#endif
