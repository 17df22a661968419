/* Probabilities and other scores, and the best threshold to cut them at. */
#include "eval/best.h"
#include "eval/rankings.h"
#include "metrics/losses.h"

static bool is_default(const struct evaluation *evaluation, const struct choice *choice)
{
    unsigned trait = places_have_two_sides(&evaluation->places) ? BY_DEFAULT : BY_DEFAULT_FOR_MANY;
    return choice->metric->traits & trait && choice->scope <= SCOPE_POSITIVE;
}

static bool start(struct evaluation *evaluation, struct error *error)
{
    const struct parameters *parameters = &evaluation->request->parameters;
    if (parameters->bins > MOST_BINS)
        return fail(error, "--bins: there can be at most %d", MOST_BINS);
    if (parameters->max_fpr > 1)
        return fail(error, "--max-fpr: a rate is at most 1");
    evaluation->store.ledger.plan =
        moments_plan(score_statistics, SCORE_STATISTICS, evaluation->needs, parameters);
    rankings_start(evaluation);
    return true;
}

static void prepare(struct evaluation *evaluation, const struct rows *rows, struct deposit *deposit)
{
    rankings_prepare(evaluation, rows, deposit);
}

static bool settle(struct evaluation *evaluation, struct error *error)
{
    if (!places_settle(&evaluation->places, evaluation->labels, &evaluation->classes, error))
        return false;
    rankings_settle(evaluation);
    return true;
}

static void summarise(const struct evaluation *evaluation, struct part_list parts, unsigned jobs,
                      struct summary *summary)
{
    struct scores *scores = &summary->scores;
    scores->moments = ledger_total(&evaluation->store.ledger, parts);
    scores->class_count = evaluation->classes.count;
    rankings_build(evaluation, parts, jobs, scores);
    totals_from_moments(&summary->totals, scores->moments);
}

static const struct metric *const score_tables[] = {run_metrics, SCORE_TABLES, ranking_doubts,
                                                    NULL};

const struct family score_family = {
    "score", score_tables, PREDICTS_SCORES, is_default, start, prepare, settle, summarise, NULL,
};

static bool is_default_at_threshold(const struct evaluation *evaluation,
                                    const struct choice *choice)
{
    (void)evaluation;
    return choice->scope <= SCOPE_POSITIVE &&
           text_is_one_of(text_of(choice->name),
                          "n,weight,skipped,threshold,cost,accuracy,balanced_accuracy,mcc,kappa,"
                          "precision,recall,f1,specificity,tp,fp,fn,tn");
}

static bool start_search(struct evaluation *evaluation, struct error *error)
{
    evaluation->needs |= WHOLE_CURVES;
    return check_search(evaluation, error) && start(evaluation, error);
}

static void summarise_at_best(const struct evaluation *evaluation, struct part_list parts,
                              unsigned jobs, struct summary *summary)
{
    summarise(evaluation, parts, jobs, summary);
    cut_at_best_threshold(evaluation, jobs, summary);
}

static void remark_on_optimism(const struct evaluation *evaluation, const struct summary *whole,
                               struct report *report)
{
    (void)evaluation;
    (void)whole;
    buffer_add_string(
        &report->notes,
        "The threshold was chosen on this data, so it looks better here than it will "
        "on new data.\nCheck it on held-out rows with mleval-confusion --threshold.\n");
}

static const struct metric *const threshold_tables[] = {
    run_metrics, threshold_metrics, confusion_metrics, class_metrics, SCORE_TABLES, ranking_doubts,
    NULL};

const struct family threshold_family = {
    "score", threshold_tables, PREDICTS_SCORES,   is_default_at_threshold, start_search,
    prepare, settle,           summarise_at_best, remark_on_optimism,
};
