#include "compare/contest.h"

#include "base/parallel.h"
#include "compare/alignment.h"
#include "eval/choosing.h"
#include "eval/in_memory.h"

#include <stdlib.h>

const struct metric *const contest_tables[] = {confusion_metrics, class_metrics, regress_metrics,
                                               SCORE_TABLES, NULL};

static const struct family *family_of(const struct metric *metric)
{
    return metric->of_residuals                       ? &regress_family
           : metric->of_confusion || metric->of_class ? &confusion_family
                                                      : &score_family;
}

bool contest_init(struct contest *contest, const struct request *request,
                  const struct contest_rules *rules, struct error *error)
{
    struct choice choice;
    *contest = (struct contest){*rules, .request = *request};
    if (!choice_find(&choice, contest_tables, text_of(request->get), error)) {
        error_prepend(error, "--metrics: ");
        return false;
    }
    const struct family *family = family_of(choice.metric);
    if (choice.scope == SCOPE_EACH_CLASS)
        return fail(error, "--metrics: name one class, as in %s:CLASS", choice.name);
    if (choice.metric->direction == NO_DIRECTION)
        return fail(error, "--metrics: %s describes the rows, not a model", choice.name);
    if (family == &score_family && request->predicted)
        return fail(error, "%s is a metric of scores; name their columns with --score",
                    choice.name);
    if (family == &regress_family && (request->score || request->has_threshold))
        return fail(error, "%s is a metric of numbers; name their columns with --predicted",
                    choice.name);
    return evaluation_init(&contest->evaluation, family, &contest->request, error);
}

struct entrant *add_entrant(struct contest *contest, struct text name)
{
    RESERVE(contest->entrants, contest->capacity, contest->count + 1);
    struct entrant *entrant = &contest->entrants[contest->count++];
    *entrant = (struct entrant){.name = arena_copy(&contest->evaluation.texts, name)};
    return entrant;
}

static void take_rows(struct entrant *entrant, const struct score_places *places)
{
    entrant->rows =
        (struct rows){entrant->rows_kept, .width = places->width, .positive = places->positive};
    for (enum row_vector vector = 0; vector < ROW_VECTORS; vector++) {
        entrant->rows.vectors[vector] = entrant->vectors[vector].items;
        entrant->vectors[vector].items = NULL;
    }
}

static bool put_baseline_first(struct contest *contest, struct error *error)
{
    const char *name = contest->rules.baseline;
    size_t place = 0;
    while (name && place < contest->count &&
           !text_equal(contest->entrants[place].name, text_of(name)))
        place++;
    if (place == contest->count) {
        struct text *names = allocate(contest->count, sizeof *names);
        for (size_t i = 0; i < contest->count; i++)
            names[i] = contest->entrants[i].name;
        error_set(error, "--baseline: there is no model \"%.80s\"; the models are", name);
        error_append_texts(error, names, contest->count, 10);
        free(names);
        return false;
    }
    struct entrant baseline = contest->entrants[place];
    memmove(contest->entrants + 1, contest->entrants, place * sizeof baseline);
    contest->entrants[0] = baseline;
    return true;
}

struct sighting {
    const struct contest *contest;
    size_t label_count;
    uint8_t *seen; /* for each entrant in turn */
};

static void see_labels(void *context, size_t entrant)
{
    const struct sighting *sighting = context;
    const struct rows rows = sighting->contest->entrants[entrant].rows;
    uint8_t *seen = allocate_zeroed(2, sighting->label_count), *own = seen + sighting->label_count;
    for (size_t i = 0; i < rows.count; i++) {
        seen[rows.actual_labels[i]] = SEEN_ACTUAL;
        own[rows.predicted_labels[i]] = SEEN_PREDICTED;
    }
    for (size_t label = 0; label < sighting->label_count; label++)
        sighting->seen[entrant * sighting->label_count + label] = seen[label] | own[label];
    free(seen);
}

static void recode_labels(void *context, size_t task)
{
    const struct contest *contest = context;
    const struct entrant *entrant = &contest->entrants[task / 2];
    enum row_vector vector = task % 2 ? ROW_PREDICTED_LABELS : ROW_ACTUAL_LABELS;
    const uint32_t *classes = contest->evaluation.classes.of_label;
    uint32_t *labels = entrant->rows.vectors[vector];
    for (size_t i = 0, count = entrant->borrowed >> vector & 1 ? 0 : entrant->rows.count; i < count;
         i++)
        labels[i] = classes[labels[i]];
}

/* Each model's labels must fit the truth by themselves, or a good model would cover for one that
 * says yes and no to a truth of 1 and 2. The classes are then those of all the models together. */
static bool settle_labels(struct contest *contest, struct error *error)
{
    struct evaluation *evaluation = &contest->evaluation;
    struct class_options alone = {.match = contest->request.classes.match};
    size_t count = labels_count(evaluation->labels);
    struct sighting sighting = {contest, count, allocate(contest->count, count)};
    parallel_for(evaluation_jobs(evaluation), contest->count, see_labels, &sighting);
    bool ok = true;
    for (size_t i = 0; ok && i < contest->count; i++) {
        struct classes own;
        ok = classes_settle(&own, evaluation->labels, sighting.seen + i * count, &alone, error);
        classes_free(&own);
        if (!ok)
            error_prepend(error, "model \"%.*s\": ", TEXT_SHOWN(contest->entrants[i].name));
        for (size_t label = 0; label < count; label++)
            sighting.seen[label] |= sighting.seen[i * count + label];
    }
    ok = ok && classes_settle(&evaluation->classes, evaluation->labels, sighting.seen,
                              &contest->request.classes, error);
    free(sighting.seen);
    if (ok)
        parallel_for(evaluation_jobs(evaluation), 2 * contest->count, recode_labels, contest);
    return ok;
}

static void predict_from_scores(const struct evaluation *evaluation, struct rows *rows)
{
    rows->actual_labels = allocate(rows->count, sizeof *rows->actual_labels);
    rows->predicted_labels = allocate(rows->count, sizeof *rows->predicted_labels);
    classes_from_scores(evaluation, rows);
}

static bool settle_classes(struct contest *contest, struct error *error)
{
    struct evaluation *evaluation = &contest->evaluation;
    if (!evaluation->places.width)
        return !evaluation->labels || settle_labels(contest, error);
    if (!places_settle(&evaluation->places, evaluation->labels, &evaluation->classes, error))
        return false;
    for (size_t i = 0; evaluation->family == &confusion_family && i < contest->count; i++)
        predict_from_scores(evaluation, &contest->entrants[i].rows);
    return true;
}

bool contest_settle(struct contest *contest, struct error *error)
{
    if (contest->count < 2)
        return fail(error, "there is only one model; give two or more files, repeat --predicted or "
                           "--score, or name a --model column with several values");
    for (size_t i = 0; i < contest->count; i++)
        take_rows(&contest->entrants[i], &contest->evaluation.places);
    return align_rows(contest, error) && settle_classes(contest, error) &&
           put_baseline_first(contest, error) && check_pairs(contest, error) &&
           settle_choices(&contest->evaluation, error);
}

void contest_free(struct contest *contest)
{
    for (struct entrant *own = contest->entrants; own < contest->entrants + contest->count; own++) {
        for (enum row_vector vector = 0; vector < ROW_VECTORS; vector++) {
            pile_free(&own->vectors[vector]);
            if (!(own->borrowed >> vector & 1))
                free(own->rows.vectors[vector]);
        }
        free(own->slots);
    }
    free(contest->entrants);
    dictionary_free(&contest->folds);
    dictionary_free(&contest->ids);
    dictionary_free(&contest->tested);
    evaluation_free(&contest->evaluation);
}
