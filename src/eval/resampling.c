#include "eval/resampling.h"

#include "eval/rankings.h"
#include "eval/reweighing.h"
#include "stats/buckets.h"
#include "stats/cells.h"
#include "stats/curve.h"
#include "stats/influence.h"
#include "stats/miscalibration.h"

#include <gsl/gsl_statistics_double.h>

static const char *name_bootstrap(const struct evidence *evidence, size_t resamples)
{
    return evidence->plan->bootstrap[resamples != evidence->plan->effort.resamples];
}

static const char *by_replicates(const struct evidence *evidence, struct replicates replicates,
                                 struct targets targets)
{
    return name_bootstrap(
        evidence, bound_by_replicates(replicates, targets, evidence->plan->effort.confidence));
}

/* Frees the population. */
static const char *by_influence(const struct evidence *evidence, struct population population,
                                struct targets targets, const struct effort *effort)
{
    size_t resamples = bound_by_influence(&population, targets, effort);
    population_free(&population);
    return evidence->plan->studentised[resamples != effort->resamples];
}

/* Frees the population. `rows` is NULL if it is of one class's ranking. */
static const char *by_areas(const struct evidence *evidence, struct population population,
                            const struct rows *rows, struct targets targets,
                            const struct effort *effort)
{
    struct influences influences = jackknife(&population, effort->jobs);
    for (size_t i = 0; i < targets.count; i++) {
        struct target *own = &targets.list[i];
        bound_area(own, influences, i,
                   rows ? support_of_rows(rows, own)
                        : support_of_ranking(&evidence->summary->scores.rankings[own->class]),
                   evidence->evaluation->request->parameters.max_fpr, effort->confidence);
    }
    influences_free(&influences);
    population_free(&population);
    return "jackknife";
}

static struct population dealt(const struct evidence *evidence, const struct rows *rows,
                               struct targets targets, const struct effort *effort)
{
    return population_of_dealt_rows(evidence->evaluation, &rows, 1, 0, targets, effort);
}

static struct ledger buckets_of(const struct evidence *evidence)
{
    const struct evaluation *evaluation = evidence->evaluation;
    return units_of_parts(&evaluation->bucketing, &evaluation->store, evidence->parts);
}

static const char *bound_bins(const struct evidence *evidence, struct targets targets,
                              const struct effort *effort)
{
    struct ledger units = buckets_of(evidence);
    size_t resamples = 0;
    for (struct target *own = targets.list; own < targets.list + targets.count; own++)
        own->finding = miscalibration_interval(&units, own->finding.estimate, effort, &resamples);
    ledger_free(&units);
    return name_bootstrap(evidence, resamples);
}

static const char *bound_peak(const struct evidence *evidence, struct targets targets,
                              const struct effort *effort)
{
    uint32_t class = targets.list[0].class;
    const struct ranking *ranking = &evidence->summary->scores.rankings[class];
    struct population population = population_of_ranking(ranking, targets, true);
    struct replicates replicates = replicate_targets(&population, targets, effort, class);
    /* A class has one peak, however many targets name it. */
    double least =
        least_rate_gap(ranking, targets.list[0].finding.estimate,
                       gsl_stats_mean(replicates.values, 1, replicates.count), effort->confidence);
    const char *method = by_replicates(evidence, replicates, targets);
    for (struct target *own = targets.list; own < targets.list + targets.count; own++)
        own->finding.low = fmin(own->finding.low, least);
    population_free(&population);
    return method;
}

static const char *bound_rankings(const struct evidence *evidence, struct targets targets,
                                  const struct effort *effort)
{
    const struct evaluation *evaluation = evidence->evaluation;
    struct handful kept[WEIGHT_PILE + 1];
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        kept[i] = pile_take(&evaluation->store.piles[i], evidence->parts);
    struct rows rows = {.count = evidence->summary->totals.rows,
                        .places = kept[PLACE_PILE].items,
                        .weights = kept[WEIGHT_PILE].items,
                        .scores = kept[SCORE_PILE].items,
                        .width = evaluation->places.width,
                        .positive = evaluation->places.positive};
    const char *method =
        by_areas(evidence, dealt(evidence, &rows, targets, effort), &rows, targets, effort);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        handful_free(&kept[i]);
    return method;
}

static struct population population_of_residuals(const struct evidence *evidence,
                                                 struct targets targets,
                                                 const struct effort *effort)
{
    const struct handful *kept = evidence->summary->residuals.kept;
    struct rows rows = {.count = evidence->summary->totals.rows,
                        .weights = kept[KEPT_WEIGHTS].items,
                        .actual = kept[KEPT_ACTUAL].items,
                        .predicted = kept[KEPT_PREDICTED].items};
    return dealt(evidence, &rows, targets, effort);
}

const char *bound_by_resampling(const struct evidence *evidence, struct targets targets,
                                const struct effort *effort)
{
    const struct summary *summary = evidence->summary;
    uint32_t class = targets.list[0].class;
    switch (basis_of(targets.list[0].choice)) {
    case ON_MATRIX:
        return by_replicates(evidence, replicate_matrix(&summary->confusion, targets, effort, 0),
                             targets);
    case ON_CLASS_COUNTS:
        return by_replicates(evidence,
                             replicate_class(confusion_class(&summary->confusion, class),
                                             confusion_class(&evidence->squared.confusion, class),
                                             summary->totals.rows, targets, effort, class),
                             targets);
    case ON_BINS:
        return bound_bins(evidence, targets, effort);
    case ON_AREA:
        return by_areas(evidence,
                        population_of_ranking(&summary->scores.rankings[class], targets, false),
                        NULL, targets, effort);
    case ON_PEAK:
        return bound_peak(evidence, targets, effort);
    case ON_RANKINGS:
        return bound_rankings(evidence, targets, effort);
    case ON_RESIDUALS:
        return by_influence(evidence, population_of_residuals(evidence, targets, effort), targets,
                            effort);
    default:
        return by_influence(evidence, population_of_buckets(buckets_of(evidence), targets), targets,
                            effort);
    }
}
