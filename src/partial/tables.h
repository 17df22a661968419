/* The tables of a partial summary. Each has items of a fixed number of doubles, and knows how they
 * leave an evaluation and enter another. */
#ifndef MLEVAL_PARTIAL_TABLES_H
#define MLEVAL_PARTIAL_TABLES_H

#include "eval/evaluation.h"

#define MOST_ROWS 0x1p53

/* Some of one part's items. */
struct item_run {
    uint32_t part;
    const double *items;
    size_t count, width;
    uint64_t first;         /* how many items of any table came before */
    const uint32_t *labels; /* ours, for each that the line lists */
    size_t label_count;
    const uint32_t *places; /* ours, for each of the summary's */
};

struct saver;

struct partial_table {
    const char *name;
    bool of_whole;     /* its items are in no part */
    bool without_rows; /* a summary without rows may have it */
    /* 0 if an evaluation that kept these needs has no such table. */
    size_t (*width)(const struct evaluation *evaluation, unsigned kept);
    /* `item` has room for one. */
    void (*save)(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                 double *item);
    /* False if the items are impossible; the error may then say more. */
    bool (*load)(struct evaluation *evaluation, const struct item_run *run, struct error *error);
};

extern const struct partial_table skipped_table, labels_table, cells_table, moments_table,
    values_table, negatives_table, positives_table, scores_table, bins_table, first_rows_table,
    buckets_table;

/* Ends at NULL. */
extern const struct partial_table *const partial_tables[];

/* For `save`. Labels go by their rank, as the tally has them by now. */
void save_item(struct saver *saver, const double *item);
double save_label(struct saver *saver, uint32_t rank);
uint32_t label_of_rank(const struct saver *saver, uint32_t rank);

/* For `load`: whether the number is one of 0, 1... up to but without `end`. */
static inline bool is_index(double number, double end)
{
    return number >= 0 && number < end && number == floor(number);
}

static inline bool is_weight(double number)
{
    return number >= 0 && number < INFINITY;
}

/* Notes that a part has more rows; false if that is no count. */
bool count_rows(struct evaluation *evaluation, uint32_t part, double rows);

/* Whether each part of a merged evaluation has as many kept rows as it counts. */
bool has_every_row(const struct evaluation *evaluation);

#endif
