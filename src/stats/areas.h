/* Intervals for the areas under curves. An area is a mean over the rows of a class, of shares that
 * pile up near one end, so a rare class shows its variance poorly. Each gets Wilson's interval, for
 * the number of trials that would give a proportion the same variance. */
#ifndef MLEVAL_STATS_AREAS_H
#define MLEVAL_STATS_AREAS_H

#include "stats/jackknife.h"
#include "stats/target.h"
#include "summary/rows.h"

/* The rows that an area rests on. */
struct area_support {
    double rows;      /* a mean of this many would vary as the area does */
    double freedom;   /* for telling its variance: about the rarest class's rows, less 1 */
    double unseen;    /* variance that no row shows, in proportion to that of one trial */
    double negatives; /* of a single ranking, for a partial area */
};

/* Of a target on rows of scores: one class's area, or a mean over the classes. */
struct area_support support_of_rows(const struct rows *rows, const struct target *target);

/* `max_fpr` is 1 for the whole curve. */
struct finding roc_area_interval(double area, double variance, double max_fpr,
                                 struct area_support support, double confidence);

/* Sets the ends of a target that is an area from 0 to 1, and the influences' `value`. */
void bound_area(struct target *target, struct influences influences, size_t value,
                struct area_support support, double max_fpr, double confidence);

#endif
