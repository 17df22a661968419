/* Metrics of how scores rank one class above the rest. */
#include "metrics/measure.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "metrics/losses.h"

/* Defines a curve statistic by its value for the step from (tp0, fp0) to (tp, fp). */
#define STEPS(name, formula)                                                                       \
    VECTORISED(                                                                                    \
        name,                                                                                      \
        (const struct stretch *stretch, const struct ranking *ranking, double *restrict values),   \
        (stretch, ranking, values))                                                                \
    {                                                                                              \
        __attribute__((unused)) const double positives = ranking->positives.weight,                \
                                             negatives = ranking->negatives.weight;                \
        for (size_t i = 0, count = stretch->count; i < count; i++) {                               \
            __attribute__((unused)) const double tp0 = stretch->tp[i], tp = stretch->tp[i + 1],    \
                                                 fp0 = stretch->fp[i], fp = stretch->fp[i + 1];    \
            values[i] = formula;                                                                   \
        }                                                                                          \
    }

ALWAYS_INLINE double trapezoid_up_to(double limit, double tp0, double fp0, double tp, double fp)
{
    double width = MINIMUM(fp, limit) - fp0;
    return width > 0 ? width * (tp0 + (tp - tp0) * (width / (fp - fp0)) / 2) : 0;
}

/* The curve starts at a precision of 1. */
ALWAYS_INLINE double precision_at(double tp, double fp)
{
    return tp + fp > 0 ? tp / (tp + fp) : 1;
}

STEPS(roc_area, (fp - fp0) * (tp0 + tp) / 2)
STEPS(partial_roc_area, trapezoid_up_to(ranking->parameters->max_fpr *negatives, tp0, fp0, tp, fp))
STEPS(precision_steps, (tp - tp0) * tp / (tp + fp))
STEPS(precision_area, (tp - tp0) * (precision_at(tp0, fp0) + precision_at(tp, fp)) / 2)
STEPS(rate_gaps, fabs(tp *negatives - fp * positives))

const struct curve_statistic curve_statistics[] = {
    [ROC_AREA] = {.steps = roc_area},
    [PARTIAL_ROC_AREA] = {.steps = partial_roc_area},
    [PRECISION_STEPS] = {.steps = precision_steps},
    [PRECISION_AREA] = {.steps = precision_area},
    [LARGEST_RATE_GAP] = {.is_peak = true, .steps = rate_gaps},
};

static struct value per_pair(const struct ranking *r, enum curve_statistics statistic)
{
    return ratio(r->statistics[statistic], r->positives.weight * r->negatives.weight,
                 r->positives.weight > 0 ? ALWAYS_ACTUAL : NEVER_ACTUAL);
}

static struct value roc_auc(const struct ranking *r)
{
    return per_pair(r, ROC_AREA);
}

static struct value gini(const struct ranking *r)
{
    struct value value = roc_auc(r);
    value.number = 2 * value.number - 1;
    return value;
}

/* McClish's scale: chance is 0.5 and perfection is 1, as for the whole area. */
static struct value partial_auc(const struct ranking *r)
{
    struct value value = per_pair(r, PARTIAL_ROC_AREA);
    double most = r->parameters->max_fpr, chance = most * most / 2;
    value.number = (1 + (value.number - chance) / (most - chance)) / 2;
    return value;
}

static struct value average_precision(const struct ranking *r)
{
    return ratio(r->statistics[PRECISION_STEPS], r->positives.weight, NEVER_ACTUAL);
}

static struct value pr_auc(const struct ranking *r)
{
    return ratio(r->statistics[PRECISION_AREA], r->positives.weight, NEVER_ACTUAL);
}

static struct value ks(const struct ranking *r)
{
    return per_pair(r, LARGEST_RATE_GAP);
}

static struct value roc_auc_ovr(const struct scores *s)
{
    return mean_over_rankings(s, roc_auc, false);
}

static struct value roc_auc_ovr_weighted(const struct scores *s)
{
    return mean_over_rankings(s, roc_auc, true);
}

/* Over the ordered pairs (a, b) of classes that have rows. Weighing each pair by both classes'
 * rows splits into a's weight times its mean AUC, and b's, which add up to a's one-against-rest. */
static struct value mean_over_pairs(const struct scores *s, bool by_weight)
{
    size_t present = 0;
    struct sum plain = {0}, by_own = {0}, by_others = {0};
    for (size_t a = 0; a < s->class_count; a++) {
        const struct ranking *r = &s->rankings[a];
        if (r->positives.weight == 0)
            continue;
        present++;
        sum_add(&plain, s->pairwise_aucs[a]);
        sum_add(&by_own, r->positives.weight * s->pairwise_aucs[a]);
        sum_add(&by_others, r->negatives.weight * roc_auc(r).number);
    }
    if (present < 2)
        return undefined(ONE_ACTUAL_CLASS);
    if (!by_weight)
        return defined(sum_value(plain) / (double)present);
    return defined((sum_value(by_own) + sum_value(by_others) / (double)(present - 1)) /
                   (2 * moments_weight(s->moments)));
}

static struct value roc_auc_ovo(const struct scores *s)
{
    return mean_over_pairs(s, false);
}

static struct value roc_auc_ovo_weighted(const struct scores *s)
{
    return mean_over_pairs(s, true);
}

#define A_SHARE HIGHER, 0, 1
#define ALL_AREAS (WALKS(ROC_AREA) | EVERY_CLASS)

const struct metric ranking_metrics[] = {
    {"roc_auc", "roc_auc_score,auc", "chance that a row of the class outscores another row",
     A_SHARE, PER_CLASS | BY_DEFAULT, WALKS(ROC_AREA), .of_ranking = roc_auc},
    {"gini", NULL, "2 * roc_auc - 1", HIGHER, -1, 1, PER_CLASS, WALKS(ROC_AREA),
     .of_ranking = gini},
    {"partial_auc", NULL, "roc_auc up to --max-fpr, scaled so that chance is 0.5", A_SHARE,
     PER_CLASS, WALKS(PARTIAL_ROC_AREA), .of_ranking = partial_auc},
    {"average_precision", "average_precision_score,ap",
     "mean precision at the scores of the class's rows", A_SHARE, PER_CLASS | MACRO | BY_DEFAULT,
     WALKS(PRECISION_STEPS), .of_ranking = average_precision},
    {"pr_auc", NULL, "area under the precision-recall curve, by trapezoids", A_SHARE, PER_CLASS,
     WALKS(PRECISION_AREA), .of_ranking = pr_auc},
    {"ks", NULL, "largest gap between the true and false positive rates", A_SHARE,
     PER_CLASS | BY_DEFAULT, WALKS(LARGEST_RATE_GAP), .of_ranking = ks},
    {"roc_auc_ovr", NULL, "mean roc_auc of each class against the rest", A_SHARE,
     CLASS_COLUMNS | BY_DEFAULT_FOR_MANY, ALL_AREAS, .of_scores = roc_auc_ovr},
    {"roc_auc_ovr_weighted", NULL, "roc_auc_ovr, with classes counting by their rows", A_SHARE,
     CLASS_COLUMNS | BY_CLASS_SHARE, ALL_AREAS, .of_scores = roc_auc_ovr_weighted},
    {"roc_auc_ovo", NULL, "mean roc_auc of each class against each other one", A_SHARE,
     CLASS_COLUMNS, ALL_AREAS | EVERY_PAIR, .of_scores = roc_auc_ovo},
    {"roc_auc_ovo_weighted", NULL, "roc_auc_ovo, with pairs counting by their rows", A_SHARE,
     CLASS_COLUMNS, ALL_AREAS | EVERY_PAIR, .of_scores = roc_auc_ovo_weighted},
    {0},
};
