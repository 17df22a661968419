/* Several models' rows, kept in memory to be compared. The steps are: init, read, settle. */
#ifndef MLEVAL_COMPARE_CONTEST_H
#define MLEVAL_COMPARE_CONTEST_H

#include "eval/evaluation.h"

#define UNPAIRED_HINT "; to compare different samples, give --unpaired"

/* What a user asks, beyond what any evaluation takes. The metric is the request's `get`. */
struct contest_rules {
    const char *const *columns; /* one for each model, if there are several */
    size_t column_count;
    const char *model_column, *baseline;
    bool unpaired;
    double alpha;
    double test_ratio; /* of the folds, or negative to work it out */
};

/* A slot is a row of the sample that all paired models are judged on. */
enum { SLOT_ABSENT, SLOT_SKIPPED, SLOT_FIRST_ROW };

struct entrant {
    struct text name;
    struct pile vectors[ROW_VECTORS]; /* while it is read; its parts are the folds */
    uint64_t rows_read, rows_kept;
    uint32_t *slots; /* SLOT_FIRST_ROW more than the row in each; NULL if the rows are in order */
    size_t slot_count, slot_capacity;

    /* Once settled. Labels are classes, and paired models' rows correspond. */
    struct rows rows;
    unsigned borrowed; /* a bit for each vector that is another entrant's */
};

struct contest {
    struct contest_rules rules;
    struct request request;
    struct evaluation evaluation; /* holds the metric and the classes, but no rows */
    struct entrant *entrants;     /* once settled, the baseline is the first */
    size_t count, capacity;
    struct dictionary folds, ids;
    struct dictionary tested; /* with folds: the distinct ids of the first table */
    uint64_t skipped;
};

/* Free the contest even after a failure. */
bool contest_init(struct contest *contest, const struct request *request,
                  const struct contest_rules *rules, struct error *error);
bool contest_read(struct contest *contest, const char *const *operands, size_t count,
                  struct error *error);
bool contest_settle(struct contest *contest, struct error *error);
void contest_free(struct contest *contest);

struct entrant *add_entrant(struct contest *contest, struct text name);

/* The tables of all the metrics that can be compared. */
extern const struct metric *const contest_tables[];

static inline const struct choice *contest_choice(const struct contest *contest)
{
    return &contest->evaluation.choices.list[0];
}

#endif
