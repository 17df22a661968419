#include "cv/scorecard.h"

#include "base/digits.h"
#include "metrics/losses.h"
#include "report/notation.h"

#include <stdlib.h>

/* Rows are added in runs that stay in the cache. */
enum { RUN_ROWS = 8192 };

/* Labels and places are numbered as the target's classes are, and parts as the folds are. */
static bool evaluation_for_guesses(struct evaluation *evaluation, const struct family *family,
                                   struct request *request, const struct problem *problem,
                                   enum guess_form form, struct error *error)
{
    const struct classes *classes = &problem->target.classes;
    if (classes->count && classes->positive != NO_CLASS)
        request->classes.positive = classes->names[classes->positive].data;
    if (!evaluation_init(evaluation, family, request, error))
        return false;
    for (size_t class = 0; class < classes->count; ++class)
        labels_add(evaluation->labels, classes->names[class]);
    if (form == GUESSED_LONE_SCORE)
        places_for_lone_score(&evaluation->places, &request->classes);
    if (form != GUESSED_CLASS_SCORES)
        return true;
    size_t *order = allocate(classes->count, sizeof *order);
    bool ok = places_for_classes(&evaluation->places, classes->names, classes->count,
                                 &request->classes, order, error);
    free(order);
    return ok;
}

static void add_fold_key(struct parts *parts, size_t folds)
{
    struct buffer number = {0};
    parts_add_key(parts, text_of("fold"), true, false);
    for (size_t fold = 0; fold < folds; fold++) {
        number.length = 0;
        buffer_add_whole(&number, fold + 1);
        labels_add(parts->values[0], buffer_text(&number));
    }
    buffer_free(&number);
}

static bool start(struct scorecard *card, const struct problem *problem, struct error *error)
{
    while (card->hearing_count < problem->jury_count) {
        const struct jury *jury = &problem->juries[card->hearing_count];
        struct hearing *hearing = &card->hearings[card->hearing_count++];
        struct gates *gates = &hearing->request.gates;
        hearing->request = jury->request;
        gates->list =
            gates->count ? duplicate(gates->list, gates->count, sizeof *gates->list) : NULL;
        if (!evaluation_for_guesses(&hearing->evaluation, jury->family, &hearing->request, problem,
                                    card->form, error))
            return false;
        add_fold_key(&hearing->evaluation.parts, problem->folds.count);
        if (!evaluation_start(&hearing->evaluation, error))
            return false;
    }
    return true;
}

static void add_rows(struct evaluation *evaluation, const struct rows *rows, size_t fold)
{
    struct deposit deposit = {0};
    uint32_t parts[RUN_ROWS], places[RUN_ROWS];
    for (size_t from = 0; from < rows->count; from += RUN_ROWS) {
        struct rows run = rows_slice(rows, from, MINIMUM(RUN_ROWS, rows->count - from));
        for (size_t i = 0; i < run.count; i++)
            parts[i] = (uint32_t)fold;
        run.parts = parts;
        place_rows(evaluation, &run, places);
        evaluation_prepare(evaluation, &run, &deposit);
        evaluation_commit(evaluation, &run, &deposit);
    }
    deposit_free(&deposit);
}

bool scorecard_add(struct scorecard *card, const struct problem *problem, size_t fold,
                   struct row_list rows, const struct guesses *guesses, struct error *error)
{
    if (card->hearing_count && card->form != guesses->form)
        return fail(error, "printed a column for each class in only some folds; give it a header "
                           "line that names the classes");
    card->form = guesses->form;
    if (!start(card, problem, error))
        return false;
    struct rows all = guessed_rows(guesses, &problem->target, rows);
    for (size_t i = 0; i < card->hearing_count; i++)
        add_rows(&card->hearings[i].evaluation, &all, fold);
    guessed_rows_free(&all);
    return true;
}

static struct result result_in(const struct section *section, const struct result *like)
{
    struct result_range places = results_of_choice(section, like->choice);
    size_t place = place_of_class(section, places, like->class);
    return place < places.end ? section->results[place] : (struct result){.value = NAN};
}

/* The report has a section for each fold, then their mean, their deviation and the pooled rows. */
static struct mark mark_of(const struct report *report, size_t jury, size_t folds, size_t place)
{
    const struct result *mean = &report->sections[folds].results[place];
    struct mark mark = {report->choices[mean->choice].metric, jury, mean->value,
                        report->sections[folds + 1].results[place].value,
                        .by_fold = allocate(folds, sizeof *mark.by_fold)};
    for (size_t fold = 0; fold < folds; fold++) {
        struct result result = result_in(&report->sections[fold], mean);
        mark.by_fold[fold] = result.value;
        mark.reason = mark.reason ? mark.reason : result.reason;
    }
    return mark;
}

static void add_marks(struct scorecard *card, size_t jury, size_t folds)
{
    const struct report *report = &card->hearings[jury].tabulation.report;
    const struct section *means = &report->sections[folds];
    struct buffer name = {0};
    for (size_t place = 0; place < means->count; place++) {
        size_t known = card->names.count;
        name.length = 0;
        add_result_name(&name, report, &means->results[place], buffer_add);
        if (report->choices[means->results[place].choice].hidden ||
            dictionary_add(&card->names, buffer_text(&name)) < known)
            continue;
        RESERVE(card->marks, card->mark_capacity, known + 1);
        card->marks[known] = mark_of(report, jury, folds, place);
    }
    buffer_free(&name);
}

bool scorecard_settle(struct scorecard *card, const struct problem *problem, struct error *error)
{
    for (size_t jury = 0; jury < card->hearing_count; jury++) {
        struct hearing *hearing = &card->hearings[jury];
        if (!evaluation_settle(&hearing->evaluation, error))
            return false;
        tabulate(&hearing->tabulation, &hearing->evaluation);
        hearing->tabulated = true;
        add_marks(card, jury, problem->folds.count);
    }
    return true;
}

const struct mark *scorecard_mark(const struct scorecard *card, struct text name)
{
    uint32_t found = dictionary_find(&card->names, name);
    return found == NOT_FOUND ? NULL : &card->marks[found];
}

bool scorecard_passes(const struct scorecard *card, struct buffer *failures)
{
    bool passes = true;
    for (size_t i = 0; i < card->hearing_count; i++) {
        const struct hearing *hearing = &card->hearings[i];
        struct report report = hearing->tabulation.report;
        report.key_count = 0;
        report.has_folds = false;
        passes &= gates_check(hearing->request.gates.list, hearing->request.gates.count, &report, 0,
                              failures);
    }
    return passes;
}

bool scorecard_needs_probabilities(const struct scorecard *card)
{
    for (size_t i = 0; i < card->hearing_count; i++)
        if (card->hearings[i].evaluation.family == &score_family)
            return card->hearings[i].evaluation.needs & PROBABILITIES;
    return false;
}

void scorecard_free(struct scorecard *card)
{
    for (size_t i = 0; i < card->hearing_count; i++) {
        if (card->hearings[i].tabulated)
            tabulation_free(&card->hearings[i].tabulation);
        evaluation_free(&card->hearings[i].evaluation);
        free(card->hearings[i].request.gates.list);
    }
    for (size_t i = 0; i < card->names.count; i++)
        free(card->marks[i].by_fold);
    free(card->marks);
    dictionary_free(&card->names);
}
