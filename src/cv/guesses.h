/* One model's predictions for the rows on one side of a fold, in the order of the table. */
#ifndef MLEVAL_CV_GUESSES_H
#define MLEVAL_CV_GUESSES_H

#include "cv/problem.h"

enum guess_form { GUESSED_CLASSES, GUESSED_NUMBERS, GUESSED_LONE_SCORE, GUESSED_CLASS_SCORES };

/* Zeroed, it is empty. */
struct guesses {
    enum guess_form form;
    size_t count;
    uint32_t *classes;
    double *numbers; /* `width` for each row, or NULL for classes */
    size_t width;
};

/* With every number 0. */
struct guesses guesses_create(const struct answers *target, enum guess_form form, size_t count);

/* The same guess for `count` rows: the commonest class, the classes' shares or the mean. */
struct guesses baseline_guesses(const struct problem *problem, struct row_list training,
                                size_t count);

/* A copy. Scores can become classes, and a lone score one for each class. */
struct guesses guesses_in_form(const struct guesses *guesses, const struct problem *problem,
                               enum guess_form form);

/* What an evaluation takes, without the parts and places. Free it with guessed_rows_free. */
struct rows guessed_rows(const struct guesses *guesses, const struct answers *target,
                         struct row_list list);
void guessed_rows_free(struct rows *rows);

/* Gives rows with scores their places, which are kept in `room`. */
void place_rows(struct evaluation *evaluation, struct rows *rows, uint32_t *room);

void guesses_free(struct guesses *guesses);

#endif
