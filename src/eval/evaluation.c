#include "eval/evaluation.h"

#include "eval/choosing.h"
#include "eval/figures.h"
#include "eval/intervals.h"
#include "eval/keeping.h"

#include <stdlib.h>

bool evaluation_init(struct evaluation *evaluation, const struct family *family,
                     struct request *request, struct error *error)
{
    *evaluation = (struct evaluation){family, request, .weighted = request->weight != NULL};
    evaluation->classes.positive = evaluation->places.positive = NO_CLASS;
    request->extra_needs |= request->plots ? figure_needs(family) : 0;
    if (family->prediction != PREDICTS_NUMBERS)
        evaluation->labels = labels_create(LABELS_ARE_CLASSES);
    return check_metric_names(evaluation, error);
}

void evaluation_note_column(struct evaluation *evaluation, const char *role, struct text name)
{
    evaluation->used[evaluation->used_count++] =
        (struct used_column){role, arena_copy(&evaluation->texts, name)};
}

bool evaluation_start(struct evaluation *evaluation, struct error *error)
{
    bool with_intervals = evaluation->request->confidence > 0;
    if (!choose_metrics(evaluation, error))
        return false;
    evaluation->needs |= with_intervals ? needs_of_intervals(evaluation) : 0;
    if (!check_kept_for_intervals(evaluation, error) ||
        !evaluation->family->start(evaluation, error))
        return false;
    if (with_intervals)
        start_bucketing(evaluation);
    return true;
}

void evaluation_prepare(struct evaluation *evaluation, const struct rows *rows,
                        struct deposit *deposit)
{
    store_prepare(&evaluation->store, rows, deposit);
    evaluation->family->prepare(evaluation, rows, deposit);
    if (evaluation->bucketing.buckets)
        bucketing_prepare(&evaluation->bucketing, &evaluation->store, rows, deposit);
}

void evaluation_commit(struct evaluation *evaluation, const struct rows *rows,
                       struct deposit *deposit)
{
    store_commit(&evaluation->store, rows, deposit);
    if (evaluation->bucketing.buckets)
        bucketing_commit(&evaluation->bucketing, &evaluation->store, rows, deposit);
    evaluation->rows += rows->count;
}

bool evaluation_settle(struct evaluation *evaluation, struct error *error)
{
    const struct family *family = evaluation->family;
    if (!evaluation->rows)
        return fail(error, evaluation->parts.gaps ? NO_ROW_LEFT : "there are no data rows");
    store_settle(&evaluation->store, parts_count(&evaluation->parts));
    return (!family->settle || family->settle(evaluation, error)) &&
           settle_choices(evaluation, error);
}

struct summary evaluation_summarise(const struct evaluation *evaluation, struct part_list parts,
                                    unsigned jobs)
{
    struct summary summary = {.totals.skipped = parts_skipped(&evaluation->parts, parts)};
    evaluation->family->summarise(evaluation, parts, jobs, &summary);
    return summary;
}

void evaluation_free(struct evaluation *evaluation)
{
    arena_free(&evaluation->texts);
    free(evaluation->choices.list);
    free(evaluation->class_of_choice);
    labels_free(evaluation->labels);
    places_free(&evaluation->places);
    parts_free(&evaluation->parts);
    store_free(&evaluation->store);
    free(evaluation->bucketing.parts);
    classes_free(&evaluation->classes);
}
