/* Predicted classes, given as labels or as scores. */
#include "eval/evaluation.h"

#include <stdlib.h>

enum { CHUNK = 512 };

static bool start(struct evaluation *evaluation, struct error *error)
{
    if (evaluation->request->has_threshold && !places_have_two_sides(&evaluation->places))
        return fail(error, "--threshold needs scores of two classes, one of them positive");
    evaluation->store.tally = tally_create(evaluation_jobs(evaluation), evaluation->weighted);
    return true;
}

void predict_places(const struct request *request, const struct rows *rows, uint32_t *places)
{
    bool by_threshold = rows->width == 1 || request->has_threshold;
    for (size_t i = 0; i < rows->count; i++)
        places[i] =
            by_threshold
                ? (rows_positive_score(rows, i) >= request->parameters.threshold) == rows->positive
                : rows_likeliest(rows, i);
}

/* With scores, the places stand for the labels. */
static void tally_scores(struct evaluation *evaluation, const struct rows *rows, unsigned worker)
{
    uint32_t predicted[CHUNK];
    for (size_t from = 0; from < rows->count; from += CHUNK) {
        struct rows chunk = rows_slice(rows, from, MINIMUM(CHUNK, rows->count - from));
        predict_places(evaluation->request, &chunk, predicted);
        chunk.actual_labels = chunk.places;
        chunk.predicted_labels = predicted;
        tally_add_rows(&evaluation->store.tally, worker, &chunk);
    }
}

static void prepare(struct evaluation *evaluation, const struct rows *rows, struct deposit *deposit)
{
    if (rows->scores)
        tally_scores(evaluation, rows, deposit->worker);
    else
        tally_add_rows(&evaluation->store.tally, deposit->worker, rows);
}

static struct text stray_name(struct labels *labels, const uint8_t *seen, uint8_t side,
                              const char *names)
{
    for (uint32_t label = 0, count = (uint32_t)labels_count(labels); label < count; label++) {
        struct text text = seen[label] == side ? labels_text(labels, label) : text_of("");
        if (text.length > 1 && text_is_one_of(text, names))
            return text;
    }
    return text_of("");
}

/* After `cat`, a second file's header with other names would pass for a row of two new classes. */
static bool check_stray_header(struct labels *labels, const uint8_t *seen, struct error *error)
{
    struct text actual = stray_name(labels, seen, SEEN_ACTUAL, USUAL_ACTUAL);
    struct text predicted = stray_name(labels, seen, SEEN_PREDICTED, USUAL_PREDICTED);
    return !actual.length || !predicted.length ||
           fail(error, "the labels \"%.*s\" and \"%.*s\" look like a second header among the rows",
                TEXT_SHOWN(actual), TEXT_SHOWN(predicted));
}

static bool settle_labels(struct evaluation *evaluation, struct error *error)
{
    struct tally *tally = &evaluation->store.tally;
    uint8_t *seen = allocate_zeroed(labels_count(evaluation->labels), 1);
    for (size_t i = 0; i < tally->all.used; i++) {
        uint64_t key = tally->all.slots[i].key;
        seen[actual_of_key(key)] |= SEEN_ACTUAL;
        seen[predicted_of_key(key)] |= SEEN_PREDICTED;
    }
    bool ok = check_stray_header(evaluation->labels, seen, error) &&
              classes_settle(&evaluation->classes, evaluation->labels, seen,
                             &evaluation->request->classes, error);
    free(seen);
    if (ok)
        tally_settle(tally, evaluation->classes.of_label, parts_count(&evaluation->parts),
                     evaluation_jobs(evaluation));
    return ok;
}

static bool settle_scores(struct evaluation *evaluation, struct error *error)
{
    const struct classes *classes = &evaluation->classes;
    if (!places_settle(&evaluation->places, evaluation->labels, &evaluation->classes, error))
        return false;
    uint32_t *of_place = allocate(classes->count, sizeof *of_place);
    for (uint32_t place = 0; place < classes->count; place++)
        of_place[place] = class_of_place(evaluation, place);
    tally_settle(&evaluation->store.tally, of_place, parts_count(&evaluation->parts),
                 evaluation_jobs(evaluation));
    free(of_place);
    return true;
}

static bool settle(struct evaluation *evaluation, struct error *error)
{
    tally_gather(&evaluation->store.tally);
    return evaluation->places.width ? settle_scores(evaluation, error)
                                    : settle_labels(evaluation, error);
}

static void summarise(const struct evaluation *evaluation, struct part_list parts, unsigned jobs,
                      struct summary *summary)
{
    struct confusion *confusion = &summary->confusion;
    confusion->parameters = &evaluation->request->parameters;
    summary->totals.rows = tally_cells(&evaluation->store.tally, parts, jobs, confusion);
    confusion_build(confusion, evaluation->classes.listed ? evaluation->classes.count : 0);
    summary->totals.weight = confusion->total;
}

static void remark(const struct evaluation *evaluation, const struct summary *whole,
                   struct report *report)
{
    const struct confusion *matrix = &whole->confusion;
    if (evaluation->request->metrics.length || evaluation->request->get)
        return;
    report->matrix = matrix;
    size_t commonest = 0;
    for (size_t i = 1; i < matrix->class_count; i++)
        if (support_of(&matrix->counts[i]) > support_of(&matrix->counts[commonest]))
            commonest = i;
    struct text name = evaluation->classes.names[matrix->classes[commonest]];
    if (matrix->correct <= support_of(&matrix->counts[commonest]))
        buffer_printf(&report->notes,
                      "The model is no more accurate than always guessing \"%.*s\".\n",
                      TEXT_SHOWN(name));
}

static const struct metric *const tables[] = {run_metrics, confusion_metrics, class_metrics, NULL};

const struct family confusion_family = {
    "confusion",        tables,           PREDICTS_LABELS,        .start = start,
    .prepare = prepare, .settle = settle, .summarise = summarise, .remark = remark,
};
