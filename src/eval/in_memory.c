#include "eval/in_memory.h"

#include "base/parallel.h"
#include "metrics/losses.h"

#include <stdlib.h>

enum { CHUNK = 1 << 14 };

void start_blank(struct evaluation *blank, const struct evaluation *evaluation,
                 struct targets targets, bool weighted, bool whole_curves)
{
    const struct family *family = evaluation->family;
    *blank = (struct evaluation){family == &threshold_family ? &score_family : family,
                                 evaluation->request, weighted, .places = evaluation->places,
                                 .classes = evaluation->classes};
    for (size_t i = 0; i < targets.count; i++)
        blank->needs |= targets.list[i].choice->metric->needs;
    if (family->prediction == PREDICTS_SCORES)
        blank->needs |= (evaluation->needs & EVERY_CLASS) |
                        (whole_curves && WALKED(blank->needs) ? WHOLE_CURVES : 0);
    if (family->prediction != PREDICTS_LABELS)
        blank->family->start(blank, IGNORE_ERROR);
}

void classes_from_scores(const struct evaluation *evaluation, struct rows *rows)
{
    predict_places(evaluation->request, rows, rows->predicted_labels);
    for (size_t i = 0; i < rows->count; i++) {
        rows->actual_labels[i] = class_of_place(evaluation, rows->places[i]);
        rows->predicted_labels[i] = class_of_place(evaluation, rows->predicted_labels[i]);
    }
}

struct counting {
    struct tally *tally;
    const struct rows *rows;
};

static void count_share(void *context, size_t worker)
{
    const struct counting *counting = context;
    size_t count = counting->rows->count, workers = counting->tally->workers;
    size_t from = count * worker / workers, end = count * (worker + 1) / workers;
    struct rows share = rows_slice(counting->rows, from, end - from);
    tally_add_rows(counting->tally, (unsigned)worker, &share);
}

struct tally tally_of_rows(const struct rows *rows, size_t class_count, size_t part_count,
                           unsigned jobs)
{
    struct tally tally = tally_create(rows->count > CHUNK ? jobs : 1, rows->weights);
    parallel_for(jobs, tally.workers, count_share, &(struct counting){&tally, rows});
    tally_gather(&tally);
    uint32_t *themselves = allocate(class_count, sizeof *themselves);
    for (uint32_t class = 0; class < class_count; ++class)
        themselves[class] = class;
    tally_settle(&tally, themselves, part_count, jobs);
    free(themselves);
    return tally;
}

static void add_rows(struct evaluation *evaluation, const struct rows *rows)
{
    struct deposit deposit = {0};
    for (size_t from = 0; from < rows->count; from += CHUNK) {
        struct rows chunk = rows_slice(rows, from, MINIMUM(CHUNK, rows->count - from));
        evaluation_prepare(evaluation, &chunk, &deposit);
        evaluation_commit(evaluation, &chunk, &deposit);
    }
    deposit_free(&deposit);
}

struct summary summarise_rows(const struct evaluation *blank, const struct rows *rows,
                              unsigned jobs)
{
    /* With a second, empty part, a summary gets copies, which it sorts and which outlive the store.
     */
    static const uint32_t parts[] = {0, 1};
    struct evaluation own = *blank;
    struct rows whole = *rows;
    whole.parts = NULL;
    if (own.family->prediction == PREDICTS_LABELS)
        own.store.tally = tally_of_rows(&whole, own.classes.count, COUNT_OF(parts), jobs);
    else
        add_rows(&own, &whole);
    store_settle(&own.store, COUNT_OF(parts));
    struct summary summary =
        evaluation_summarise(&own, (struct part_list){parts, COUNT_OF(parts)}, jobs);
    store_free(&own.store);
    summary.residuals.moments.plan = summary.scores.moments.plan = &blank->store.ledger.plan;
    return summary;
}
