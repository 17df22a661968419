/* How far a metric can be from its exact value under --approx. */
#include "metrics/measure.h"

#include "metrics/losses.h"
#include "metrics/residuals.h"

static struct value per_pair(const struct ranking *r, double doubt)
{
    return ratio(doubt, r->positives.weight * r->negatives.weight, ONE_ACTUAL_CLASS);
}

static struct value roc_auc_error(const struct ranking *r)
{
    return per_pair(r, r->doubts.roc_area);
}

static struct value gini_error(const struct ranking *r)
{
    return per_pair(r, 2 * r->doubts.roc_area);
}

static struct value average_precision_error(const struct ranking *r)
{
    return ratio(r->doubts.precision_steps, r->positives.weight, NEVER_ACTUAL);
}

static struct value ks_error(const struct ranking *r)
{
    return per_pair(r, r->doubts.rate_gap);
}

static struct value roc_auc_ovr_error(const struct scores *s)
{
    return mean_over_rankings(s, roc_auc_error, false);
}

static struct value roc_auc_ovr_weighted_error(const struct scores *s)
{
    return mean_over_rankings(s, roc_auc_error, true);
}

static struct value medae_error(const struct residuals *r)
{
    return defined(r->median_doubt);
}

#define BOUND_OF(name)                                                                             \
    name "_error", NULL, "the most by which --approx can have moved " name, LOWER, 0
#define A_BOUND (OF_THE_RUN | NO_INTERVAL | AN_ERROR_BOUND)

const struct metric ranking_doubts[] = {
    {BOUND_OF("roc_auc"), 1, A_BOUND | PER_CLASS, WALKS(ROC_AREA), .of_ranking = roc_auc_error},
    {BOUND_OF("gini"), 1, A_BOUND | PER_CLASS, WALKS(ROC_AREA), .of_ranking = gini_error},
    {BOUND_OF("average_precision"), 1, A_BOUND | PER_CLASS | MACRO, WALKS(PRECISION_STEPS),
     .of_ranking = average_precision_error},
    {BOUND_OF("ks"), 1, A_BOUND | PER_CLASS, WALKS(LARGEST_RATE_GAP), .of_ranking = ks_error},
    {BOUND_OF("roc_auc_ovr"), 1, A_BOUND | CLASS_COLUMNS, WALKS(ROC_AREA) | EVERY_CLASS,
     .of_scores = roc_auc_ovr_error},
    {BOUND_OF("roc_auc_ovr_weighted"), 1, A_BOUND | CLASS_COLUMNS, WALKS(ROC_AREA) | EVERY_CLASS,
     .of_scores = roc_auc_ovr_weighted_error},
    {0},
};

const struct metric residual_doubts[] = {
    {BOUND_OF("medae"), INFINITY, A_BOUND, KEEPS(KEPT_ERRORS), .of_residuals = medae_error},
    {0},
};
