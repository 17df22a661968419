/* The variance of an AUC, after DeLong, DeLong and Clarke-Pearson (1988). A row's placement is the
 * share of the other side that it is rightly ranked against; the AUC is each side's mean of them.
 */
#ifndef MLEVAL_STATS_DELONG_H
#define MLEVAL_STATS_DELONG_H

#include "summary/ranking.h"

/* NaN if a side has fewer than two rows. */
struct auc_variance {
    double variance;
    double freedom;    /* Welch and Satterthwaite's, since one side may have few rows */
    double fewer_rows; /* the effective size of the smaller side */
};

/* Of two independent parts. */
struct auc_variance add_variances(struct auc_variance a, struct auc_variance b);

/* The ranking must still have its scores. */
struct auc_variance delong_variance(const struct ranking *ranking, double auc, unsigned jobs);

/* Of the difference between the AUCs of a class in two sets of scores for the same rows. */
struct auc_variance delong_paired_variance(const struct rows *first, const struct rows *second,
                                           uint32_t place, unsigned jobs);

#endif
