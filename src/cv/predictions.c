#include "cv/predictions.h"

#include "base/digits.h"
#include "partition/quoting.h"
#include "report/notation.h"

#include <stdlib.h>

struct saving {
    struct output *output;
    const struct problem *problem;
    const struct classes *classes;
    struct dialect dialect;
    bool has_scores, has_lone_score;
    struct text *cells; /* of the classes */
    struct arena arena;
};

static void add_separator(const struct saving *saving)
{
    buffer_add_byte(&saving->output->pending, saving->dialect.separator);
}

static void add_text(const struct saving *saving, struct text text)
{
    add_separator(saving);
    buffer_add(&saving->output->pending, text);
}

static void add_number(const struct saving *saving, double number)
{
    add_separator(saving);
    buffer_add_exact(&saving->output->pending, number);
}

static struct text cell_of(struct saving *saving, const char *prefix, struct text text)
{
    struct buffer value = {0}, cell = {0};
    buffer_add_string(&value, prefix);
    buffer_add(&value, text);
    buffer_add_field(&cell, &saving->dialect, buffer_text(&value));
    text = arena_copy(&saving->arena, buffer_text(&cell));
    buffer_free(&value);
    buffer_free(&cell);
    return text;
}

static void add_header(struct saving *saving)
{
    static const char *const names[] = {"fold", "row", "actual", "predicted", "score"};
    buffer_add_string(&saving->output->pending, "model");
    for (size_t i = 0; i < COUNT_OF(names) - !saving->has_lone_score; i++)
        add_text(saving, text_of(names[i]));
    for (size_t class = 0; saving->has_scores && class < saving->classes->count; ++class)
        add_text(saving, cell_of(saving, "p_", saving->classes->names[class]));
    buffer_add_byte(&saving->output->pending, '\n');
}

static void add_scores(const struct saving *saving, const double *scores)
{
    if (saving->has_lone_score)
        add_number(saving, scores[saving->classes->positive]);
    for (size_t class = 0; class < saving->classes->count; ++class)
        add_number(saving, scores[class]);
}

static void add_fold(struct saving *saving, struct text name, size_t fold,
                     const struct guesses *guesses)
{
    const struct problem *problem = saving->problem;
    const struct answers *target = &problem->target;
    struct buffer *out = &saving->output->pending;
    struct row_list list = folds_rows(&problem->folds, fold, TEST_SIDE);
    struct guesses classes = {0}, scores = {0};
    if (!target->numbers)
        classes = guesses_in_form(guesses, problem, GUESSED_CLASSES);
    if (saving->has_scores)
        scores = guesses_in_form(guesses, problem, GUESSED_CLASS_SCORES);
    for (size_t i = 0; i < list.count; i++) {
        buffer_add(out, name);
        add_separator(saving);
        buffer_add_whole(out, fold + 1);
        add_separator(saving);
        buffer_add_whole(out, (uint64_t)list.rows[i] + 1);
        if (classes.classes) {
            add_text(saving, saving->cells[target->class_of_row[list.rows[i]]]);
            add_text(saving, saving->cells[classes.classes[i]]);
        } else if (target->numbers) {
            add_number(saving, target->numbers[list.rows[i]]);
            add_number(saving, guesses->numbers[i]);
        }
        if (scores.numbers)
            add_scores(saving, scores.numbers + i * scores.width);
        buffer_add_byte(out, '\n');
        output_drain(saving->output);
    }
    guesses_free(&classes);
    guesses_free(&scores);
    free(list.rows);
}

void save_predictions(struct output *output, const struct standings *standings)
{
    const struct problem *problem = standings->problem;
    const struct classes *classes = &problem->target.classes;
    bool tabs = output->path && text_ends_with(text_of(output->path), ".tsv");
    struct saving saving = {output,
                            problem,
                            classes,
                            .dialect.separator = tabs ? '\t' : ',',
                            .has_scores = problem->wanted == PREDICTS_SCORES,
                            .cells = allocate(classes->count, sizeof *saving.cells)};
    saving.has_lone_score =
        saving.has_scores && classes->count == 2 && classes->positive != NO_CLASS;
    for (size_t class = 0; class < classes->count; ++class)
        saving.cells[class] = cell_of(&saving, "", classes->names[class]);
    add_header(&saving);
    for (size_t place = 0; place < standings->count; place++) {
        const struct model *model = standings->list[place].model;
        struct text name = cell_of(&saving, "", key_text(model->name));
        for (size_t fold = 0; fold < problem->folds.count; fold++)
            add_fold(&saving, name, fold, &model->kept[fold]);
    }
    free(saving.cells);
    arena_free(&saving.arena);
}
