/* Tests one model against a baseline, by the test that suits the metric. */
#ifndef MLEVAL_COMPARE_DUEL_H
#define MLEVAL_COMPARE_DUEL_H

#include "eval/evaluation.h"
#include "stats/target.h"

/* A model on its own. */
struct contender {
    const struct rows *rows;
    struct summary summary; /* without folds */
    double *fold_values;    /* with them */
    struct value value;     /* with folds, their mean */
};

struct contender contender_of(const struct evaluation *blank, struct target target,
                              const struct rows *rows);
void contender_free(struct contender *standing);

struct duel {
    const struct evaluation *blank; /* unpaired, it must keep whole curves */
    const struct choice *choice;
    uint32_t class;
    const struct contender *sides[2]; /* the baseline, and the model */
    double sign; /* the test is of model - sign * baseline; only signed metrics take -1 */
    struct effort effort;
    bool unpaired;
    size_t fold_count;
    double test_ratio; /* of the folds */
};

struct outcome {
    struct finding finding;
    const char *test;   /* a word for tables */
    const char *words;  /* and for people */
    const char *reason; /* why p is NaN */
};

struct outcome duel_test(const struct duel *duel);

/* For the same rows as two models predict them, in the form that a settled evaluation was given. */
struct outcome test_paired_rows(const struct evaluation *evaluation, size_t choice,
                                const struct rows *baseline, const struct rows *model,
                                struct effort effort);

#endif
