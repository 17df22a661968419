#include "metrics/measure.h"

#include "base/memory.h"

/* A class whose value is 0/0 counts in an average as --zero-division says. */
static struct value standing_in(struct value value, const struct parameters *parameters)
{
    if (!isnan(value.number) || parameters->zero_division == UNDEFINED_IS_SKIPPED)
        return value;
    return defined(parameters->zero_division == UNDEFINED_IS_ONE);
}

static struct value mean_over_classes(const struct confusion *confusion,
                                      const struct metric *metric, bool by_support)
{
    struct sum total = {0}, weights = {0};
    for (size_t i = 0; i < confusion->class_count; i++) {
        const struct class_counts *counts = &confusion->counts[i];
        double value = standing_in(metric->of_class(counts), confusion->parameters).number;
        double weight = by_support ? support_of(counts) : 1;
        if (!isnan(value)) {
            sum_add(&total, weight * value);
            sum_add(&weights, weight);
        }
    }
    return ratio(sum_value(total), sum_value(weights), "it is undefined for every class");
}

static struct value pooled_over_classes(const struct confusion *confusion,
                                        const struct metric *metric)
{
    struct sum tn = {0};
    for (size_t i = 0; i < confusion->class_count; i++)
        sum_add(&tn, confusion->counts[i].tn);
    struct class_counts pooled = {confusion->correct, confusion->wrong, confusion->wrong,
                                  sum_value(tn), confusion->parameters};
    struct value value = standing_in(metric->of_class(&pooled), confusion->parameters);
    /* Only where each row is one trial is the pooled rate a plain proportion. */
    value.trials = value.trials == confusion->correct + confusion->wrong ? value.trials : 0;
    return value;
}

struct value mean_over_rankings(const struct scores *scores,
                                struct value (*metric)(const struct ranking *), bool by_weight)
{
    struct sum total = {0}, weights = {0};
    for (size_t i = 0; i < scores->class_count; i++) {
        double weight = by_weight ? scores->rankings[i].positives.weight : 1;
        struct value value = metric(&scores->rankings[i]);
        if (weight > 0 && isnan(value.number))
            return undefined("a class has no rows, or all of them");
        if (weight > 0) {
            sum_add(&total, weight * value.number);
            sum_add(&weights, weight);
        }
    }
    return ratio(sum_value(total), sum_value(weights), NO_WEIGHT);
}

static struct value measure_confusion(const struct confusion *confusion,
                                      const struct choice *choice, uint32_t class)
{
    const struct metric *metric = choice->metric;
    if (confusion->total == 0 && !(metric->traits & A_COUNT))
        return undefined(NO_WEIGHT);
    if (metric->of_confusion)
        return metric->of_confusion(confusion);
    if (choice->scope == SCOPE_MICRO)
        return pooled_over_classes(confusion, metric);
    if (choice->scope == SCOPE_MACRO || choice->scope == SCOPE_WEIGHTED)
        return mean_over_classes(confusion, metric, choice->scope == SCOPE_WEIGHTED);
    struct class_counts counts = confusion_class(confusion, class);
    return metric->of_class(&counts);
}

static struct value compute(const struct summary *summary, const struct choice *choice,
                            uint32_t class)
{
    const struct metric *metric = choice->metric;
    if (metric->of_summary)
        return metric->of_summary(summary);
    if (metric->of_confusion || metric->of_class)
        return isnan(summary->threshold) ? undefined(NO_THRESHOLD)
                                         : measure_confusion(&summary->confusion, choice, class);
    if (summary->totals.weight == 0)
        return undefined(NO_WEIGHT);
    if (metric->of_residuals)
        return metric->of_residuals(&summary->residuals);
    if (metric->of_scores)
        return metric->of_scores(&summary->scores);
    if (choice->scope == SCOPE_MACRO || choice->scope == SCOPE_WEIGHTED)
        return mean_over_rankings(&summary->scores, metric->of_ranking,
                                  choice->scope == SCOPE_WEIGHTED);
    return metric->of_ranking(&summary->scores.rankings[class]);
}

struct value measure(const struct summary *summary, const struct choice *choice, uint32_t class)
{
    struct value value = compute(summary, choice, class);
    if (!isfinite(value.number))
        return undefined(value.reason ? value.reason : TOO_LARGE);
    /* Rounding may step just outside the range, as in a correlation of 1 + 2e-16. */
    value.number = MINIMUM(MAXIMUM(value.number, choice->metric->low), choice->metric->high);
    return value;
}
