#include "eval/best.h"

#include "base/parallel.h"
#include "metrics/measure.h"

#include <stdlib.h>

/* Optima that differ by less are equal but for rounding, and then the higher threshold wins. */
#define SAME_VALUE 1e-14

static bool check_metric(const struct evaluation *evaluation, const char *option,
                         struct text spelling, bool is_goal, struct error *error)
{
    struct choice choice;
    if (!choice_find(&choice, evaluation->family->tables, spelling, error))
        return false;
    const struct metric *metric = choice.metric;
    if ((!metric->of_class && !metric->of_confusion) || choice.scope == SCOPE_EACH_CLASS ||
        (is_goal && metric->direction == NO_DIRECTION))
        return fail(error, "%s: \"%.*s\" is not a single value that a threshold can improve",
                    option, TEXT_SHOWN(spelling));
    return true;
}

bool check_search(const struct evaluation *evaluation, struct error *error)
{
    const struct request *request = evaluation->request;
    if (evaluation->places.width > 2)
        return fail(error, "--best is only for two classes");
    if (evaluation->places.positive == NO_CLASS)
        return fail_without_positive(&evaluation->places.classes, "--best", error);
    for (size_t i = 0; i < request->constraints.count; i++) {
        const struct gate *constraint = &request->constraints.list[i];
        if (constraint->end != GATE_VALUE)
            return fail(error, "--subject-to takes a metric's value, not an end of its interval");
        if (!check_metric(evaluation, "--subject-to", constraint->metric, false, error))
            return false;
    }
    return check_metric(evaluation, "--best", text_of(request->best), true, error);
}

/* Fills in a confusion that has two classes and all four cells. */
static void set_counts(struct confusion *confusion, uint32_t positive, struct class_counts c)
{
    uint32_t negative = !positive;
    c.parameters = confusion->parameters;
    confusion->counts[positive] = c;
    confusion->counts[negative] = (struct class_counts){c.tn, c.fn, c.fp, c.tp, c.parameters};
    confusion->cells[2 * positive + positive].weight = c.tp;
    confusion->cells[2 * positive + negative].weight = c.fn;
    confusion->cells[2 * negative + positive].weight = c.fp;
    confusion->cells[2 * negative + negative].weight = c.tn;
    confusion->correct = c.tp + c.tn;
    confusion->wrong = c.fp + c.fn;
    confusion->total = confusion->correct + confusion->wrong;
}

static struct confusion two_by_two(const struct evaluation *evaluation)
{
    static const struct cell cells[] = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}};
    struct confusion confusion = {duplicate(cells, COUNT_OF(cells), sizeof *cells),
                                  .cell_count = COUNT_OF(cells),
                                  .parameters = &evaluation->request->parameters};
    confusion_build(&confusion, 2);
    return confusion;
}

struct candidate {
    double threshold, value; /* both NaN until one is found */
};

struct search {
    const struct evaluation *evaluation;
    const struct ranking *ranking;
    struct summary trial;
    struct candidate best;
};

static void keep_if_better(struct search *search, struct candidate candidate)
{
    const struct evaluation *evaluation = search->evaluation;
    double best = search->best.value;
    if (!isnan(candidate.value) &&
        (isnan(best) || (metric_prefers(evaluation->choices.list[evaluation->goal].metric,
                                        candidate.value, best) > 0 &&
                         fabs(candidate.value - best) > SAME_VALUE * fabs(best))))
        search->best = candidate;
}

static double measure_trial(const struct search *search, size_t choice)
{
    const struct evaluation *evaluation = search->evaluation;
    return measure(&search->trial, &evaluation->choices.list[choice],
                   evaluation->class_of_choice[choice])
        .number;
}

static void try_threshold(struct search *search, double threshold, double tp, double fp)
{
    const struct evaluation *evaluation = search->evaluation;
    const struct gates *constraints = &evaluation->request->constraints;
    const struct ranking *ranking = search->ranking;
    set_counts(&search->trial.confusion, evaluation->classes.positive,
               (struct class_counts){tp, fp, ranking->positives.weight - tp,
                                     .tn = ranking->negatives.weight - fp});
    for (size_t i = 0; i < constraints->count; i++)
        if (!gate_admits(&constraints->list[i], measure_trial(search, constraints->list[i].choice)))
            return;
    keep_if_better(search, (struct candidate){threshold, measure_trial(search, evaluation->goal)});
}

static void try_stretch(void *context, const struct stretch *stretch)
{
    /* Predicting no row positive is a choice too. */
    double above_all = nextafter(number_of_key(stretch->keys[1]), INFINITY);
    if (stretch->tp[0] + stretch->fp[0] == 0 && isfinite(above_all))
        try_threshold(context, above_all, 0, 0);
    for (size_t i = 1; i <= stretch->count; i++)
        try_threshold(context, number_of_key(stretch->keys[i]), stretch->tp[i], stretch->fp[i]);
}

static void search_segment(void *context, size_t segment)
{
    struct search *shared = (struct search *)context + segment, own = *shared;
    own.trial.confusion = two_by_two(own.evaluation);
    ranking_walk(own.ranking, segment, try_stretch, &own);
    confusion_free(&own.trial.confusion);
    shared->best = own.best;
}

void cut_at_best_threshold(const struct evaluation *evaluation, unsigned jobs,
                           struct summary *summary)
{
    const struct ranking *ranking = &summary->scores.rankings[evaluation->classes.positive];
    struct search whole = {evaluation, ranking, .best = {NAN, NAN}};
    size_t count = ranking_segments(ranking);
    struct search *segments = allocate(count, sizeof *segments);
    for (size_t i = 0; i < count; i++)
        segments[i] = whole;
    parallel_for(jobs, count, search_segment, segments);
    for (size_t i = 0; i < count; i++)
        keep_if_better(&whole, segments[i].best);
    free(segments);

    /* Summed afresh, the counts are exactly those that mleval-confusion finds. */
    struct class_counts counts;
    summary->threshold = whole.best.threshold;
    side_split(&ranking->positives, summary->threshold, &counts.fn, &counts.tp);
    side_split(&ranking->negatives, summary->threshold, &counts.tn, &counts.fp);
    summary->confusion = two_by_two(evaluation);
    set_counts(&summary->confusion, evaluation->classes.positive, counts);
    confusion_recount(&summary->confusion);
}
