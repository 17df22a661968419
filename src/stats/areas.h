/* Intervals for the areas under curves. An area is a mean over the rows of a class, of shares that
 * pile up near one end, so a rare class shows its variance poorly. Each gets Wilson's interval, for
 * the number of trials that would give a proportion the same variance. */
#ifndef MLEVAL_STATS_AREAS_H
#define MLEVAL_STATS_AREAS_H

#include "stats/target.h"

/* The rows that an area rests on. */
struct area_support {
    double rows;      /* a mean of this many would vary as the area does */
    double freedom;   /* for telling the variance */
    double unseen;    /* variance that no row shows, in proportion to that of one trial */
    double negatives; /* of one class's ranking, for the part of its curve up to some of them */
};

/* Of the plain mean of some classes' areas, from each class's effective rows. */
struct area_support support_of_classes(const double *rows, size_t count);

/* `max_fpr` is 1 for the whole curve. */
struct finding roc_area_interval(double area, double variance, double max_fpr,
                                 struct area_support support, double confidence);

/* For targets that are areas, from 0 to 1. */
void bound_areas(const struct population *population, struct targets targets, double max_fpr,
                 struct area_support support, const struct effort *effort);

#endif
