#include "cv/saving.h"

#include "base/digits.h"
#include "partition/quoting.h"
#include "report/spelling.h"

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
    for (size_t class = 0; saving->has_scores && class < saving->classes->count; class ++)
        add_text(saving, cell_of(saving, "p_", saving->classes->names[class]));
    buffer_add_byte(&saving->output->pending, '\n');
}

/* As mleval-confusion would choose it. */
static uint32_t predicted_class(const struct saving *saving, const struct rows *rows, size_t row)
{
    const struct request *request = saving->problem->request;
    uint32_t positive = saving->classes->positive;
    if (!rows->scores)
        return rows->predicted_labels[row];
    if (rows->width > 1 && !(request->has_threshold && saving->has_lone_score))
        return rows_likeliest(rows, row);
    return rows_positive_score(rows, row) >= request->parameters.threshold ? positive : !positive;
}

static void add_scores(const struct saving *saving, const struct rows *rows, size_t row)
{
    const double *scores = rows->scores + row * rows->width;
    if (saving->has_lone_score)
        add_number(saving, rows_positive_score(rows, row));
    for (size_t class = 0; class < saving->classes->count; class ++)
        add_number(saving, rows->width > 1                      ? scores[class]
                           : class == saving->classes->positive ? *scores
                                                                : 1 - *scores);
}

static void add_fold(struct saving *saving, struct text name, size_t fold,
                     const struct guesses *guesses)
{
    struct buffer *out = &saving->output->pending;
    struct row_list list = folds_rows(&saving->problem->folds, fold, TEST_SIDE);
    struct rows rows = guessed_rows(guesses, &saving->problem->target, list);
    for (size_t i = 0; i < rows.count; i++) {
        buffer_add(out, name);
        add_separator(saving);
        buffer_add_whole(out, fold + 1);
        add_separator(saving);
        buffer_add_whole(out, (uint64_t)list.rows[i] + 1);
        if (rows.actual) {
            add_number(saving, rows.actual[i]);
            add_number(saving, rows.predicted[i]);
        } else {
            add_text(saving, saving->cells[rows.actual_labels[i]]);
            add_text(saving, saving->cells[predicted_class(saving, &rows, i)]);
        }
        if (saving->has_scores)
            add_scores(saving, &rows, i);
        buffer_add_byte(out, '\n');
        output_drain(saving->output);
    }
    guessed_rows_free(&rows);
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
    for (size_t class = 0; class < classes->count; class ++)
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
