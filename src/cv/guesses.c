#include "cv/guesses.h"

#include "base/sum.h"

#include <stdlib.h>

struct guesses guesses_create(const struct answers *target, enum guess_form form, size_t count)
{
    struct guesses guesses = {form, count,
                              .width = form == GUESSED_CLASS_SCORES ? target->classes.count : 1};
    if (form == GUESSED_CLASSES)
        guesses.classes = allocate(count, sizeof *guesses.classes);
    else
        guesses.numbers = allocate_zeroed(count, guesses.width * sizeof *guesses.numbers);
    return guesses;
}

static struct guesses guess_the_mean(const struct answers *target, struct row_list training,
                                     size_t count)
{
    struct guesses guesses = guesses_create(target, GUESSED_NUMBERS, count);
    struct sum sum = {0};
    for (size_t i = 0; i < training.count; i++)
        sum_add(&sum, target->numbers[training.rows[i]]);
    for (size_t i = 0; i < count; i++)
        guesses.numbers[i] = sum_value(sum) / (double)training.count;
    return guesses;
}

struct guesses baseline_guesses(const struct problem *problem, struct row_list training,
                                size_t count)
{
    const struct answers *target = &problem->target;
    if (problem->wanted == PREDICTS_NUMBERS)
        return guess_the_mean(target, training, count);
    size_t width = target->classes.count;
    size_t *sizes = allocate_zeroed(width, sizeof *sizes);
    for (size_t i = 0; i < training.count; i++)
        sizes[target->class_of_row[training.rows[i]]]++;
    uint32_t commonest = 0;
    for (uint32_t class = 0; class < width; ++class)
        commonest = sizes[class] > sizes[commonest] ? class : commonest;
    struct guesses guesses = guesses_create(
        target, problem->wanted == PREDICTS_LABELS ? GUESSED_CLASSES : GUESSED_CLASS_SCORES, count);
    for (size_t i = 0; guesses.classes && i < count; i++)
        guesses.classes[i] = commonest;
    for (size_t i = 0; guesses.numbers && i < count * width; i++)
        guesses.numbers[i] = (double)sizes[i % width] / (double)training.count;
    free(sizes);
    return guesses;
}

static struct rows predicted_rows(const struct guesses *guesses, const struct answers *target)
{
    struct rows rows = {.count = guesses->count, .predicted_labels = guesses->classes};
    if (guesses->form == GUESSED_NUMBERS) {
        rows.predicted = guesses->numbers;
    } else if (guesses->numbers) {
        rows.scores = guesses->numbers;
        rows.width = guesses->width;
        rows.positive = rows.width == 1 ? 1 : target->classes.positive;
    }
    return rows;
}

static void choose_classes(const struct guesses *guesses, const struct problem *problem,
                           uint32_t *classes)
{
    uint32_t positive = problem->target.classes.positive;
    struct rows rows = predicted_rows(guesses, &problem->target);
    if (guesses->classes)
        memcpy(classes, guesses->classes, rows.count * sizeof *classes);
    else
        predict_places(problem->request, &rows, classes);
    for (size_t i = 0; guesses->form == GUESSED_LONE_SCORE && i < rows.count; i++)
        classes[i] = classes[i] ? positive : !positive;
}

struct guesses guesses_in_form(const struct guesses *guesses, const struct problem *problem,
                               enum guess_form form)
{
    uint32_t positive = problem->target.classes.positive;
    struct guesses copy = guesses_create(&problem->target, form, guesses->count);
    if (form == GUESSED_CLASSES) {
        choose_classes(guesses, problem, copy.classes);
    } else if (form == guesses->form) {
        memcpy(copy.numbers, guesses->numbers, copy.count * copy.width * sizeof *copy.numbers);
    } else {
        for (size_t i = 0; i < copy.count; i++) {
            copy.numbers[2 * i + positive] = guesses->numbers[i];
            copy.numbers[2 * i + !positive] = 1 - guesses->numbers[i];
        }
    }
    return copy;
}

struct rows guessed_rows(const struct guesses *guesses, const struct answers *target,
                         struct row_list list)
{
    struct rows rows = predicted_rows(guesses, target);
    if (rows.predicted) {
        rows.actual = allocate(list.count, sizeof *rows.actual);
        for (size_t i = 0; i < list.count; i++)
            rows.actual[i] = target->numbers[list.rows[i]];
    } else {
        rows.actual_labels = allocate(list.count, sizeof *rows.actual_labels);
        for (size_t i = 0; i < list.count; i++)
            rows.actual_labels[i] = target->class_of_row[list.rows[i]];
    }
    return rows;
}

void place_rows(struct evaluation *evaluation, struct rows *rows, uint32_t *room)
{
    rows->places = rows->scores ? room : NULL;
    for (size_t i = 0; rows->scores && i < rows->count; i++)
        room[i] = place_of_label(&evaluation->places, evaluation->labels, rows->actual_labels[i]);
}

void guessed_rows_free(struct rows *rows)
{
    free(rows->actual);
    free(rows->actual_labels);
}

void guesses_free(struct guesses *guesses)
{
    free(guesses->classes);
    free(guesses->numbers);
    *guesses = (struct guesses){0};
}
