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
    for (uint32_t class = 0; class < width; class ++)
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

struct rows guessed_rows(const struct guesses *guesses, const struct answers *target,
                         struct row_list list)
{
    struct rows rows = {.count = list.count};
    if (guesses->form == GUESSED_NUMBERS) {
        rows.predicted = guesses->numbers;
        rows.actual = allocate(list.count, sizeof *rows.actual);
        for (size_t i = 0; i < list.count; i++)
            rows.actual[i] = target->numbers[list.rows[i]];
        return rows;
    }
    rows.predicted_labels = guesses->classes;
    rows.scores = guesses->numbers;
    rows.width = rows.scores ? guesses->width : 0;
    rows.positive = rows.width == 1 ? 1 : target->classes.positive;
    rows.actual_labels = allocate(list.count, sizeof *rows.actual_labels);
    for (size_t i = 0; i < list.count; i++)
        rows.actual_labels[i] = target->class_of_row[list.rows[i]];
    return rows;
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
