/* All that the metrics know of some rows. Each command fills the members that it has. */
#ifndef MLEVAL_SUMMARY_SUMMARY_H
#define MLEVAL_SUMMARY_SUMMARY_H

#include "summary/confusion.h"
#include "summary/moments.h"
#include "summary/pile.h"
#include "summary/ranking.h"

struct totals {
    uint64_t rows, skipped;
    double weight;
};

enum kept_column { KEPT_ERRORS, KEPT_ACTUAL, KEPT_PREDICTED, KEPT_WEIGHTS, KEPT_COLUMNS };

struct residuals {
    struct moments moments;
    struct handful kept[KEPT_COLUMNS]; /* doubles, for the metrics that need every row */
    double median_doubt; /* under --approx, the most by which the median error may be off */
    unsigned jobs;
};

struct scores {
    struct moments moments;
    /* By class, but only those that some metric needs. */
    struct ranking *rankings;
    size_t class_count;
    /* For each class, its mean AUC against each other class alone. */
    double *pairwise_aucs;
};

struct summary {
    struct totals totals;
    struct confusion confusion;
    struct residuals residuals;
    struct scores scores;
    double threshold; /* at which the confusion was chosen from scores; NaN if none would do */
};

void totals_from_moments(struct totals *totals, struct moments moments);

/* How many classes have results of their own, and the i-th of them. */
size_t summary_class_count(const struct summary *summary);
uint32_t summary_class(const struct summary *summary, size_t i);

void summary_free(struct summary *summary);

#endif
