/* One model's scores on one side of every fold. */
#ifndef MLEVAL_CV_SCORECARD_H
#define MLEVAL_CV_SCORECARD_H

#include "base/dictionary.h"
#include "cv/guesses.h"
#include "eval/tabulation.h"

/* One metric's values. */
struct mark {
    const struct metric *metric;
    size_t jury;
    double mean, sd;
    const char *reason; /* why the mean is NaN */
    double *by_fold;
};

/* The model before one jury. */
struct hearing {
    struct request request;
    struct evaluation evaluation;
    struct tabulation tabulation;
    bool tabulated;
};

/* A zeroed one is empty. */
struct scorecard {
    enum guess_form form;
    struct hearing hearings[MOST_JURIES];
    size_t hearing_count;

    /* Once it is settled, in the order of the report. */
    struct dictionary names;
    struct mark *marks;
    size_t mark_capacity;
};

/* Folds may come in any order, but from one thread at a time. */
bool scorecard_add(struct scorecard *card, const struct problem *problem, size_t fold,
                   struct row_list rows, const struct guesses *guesses, struct error *error);

bool scorecard_settle(struct scorecard *card, const struct problem *problem, struct error *error);

/* NULL if the card has no such metric. */
const struct mark *scorecard_mark(const struct scorecard *card, struct text name);

/* Appends a line for each gate that the means fail, and returns whether all passed. */
bool scorecard_passes(const struct scorecard *card, struct buffer *failures);

bool scorecard_needs_probabilities(const struct scorecard *card);
void scorecard_free(struct scorecard *card);

#endif
