/* The rounds of a cross-validation: every fold of every draw, numbered from 0.
 *
 * This is all that the rest of the layer sees of a plan. */
#ifndef MLEVAL_CV_FOLDS_H
#define MLEVAL_CV_FOLDS_H

#include "input/table.h"
#include "partition/scheme.h"

enum fold_side { TEST_SIDE, TRAIN_SIDE, SIDES };

struct folds {
    struct plan *plan;
    size_t count;
    size_t rows;       /* in use */
    double test_ratio; /* test rows over training rows, in all folds together */
};

/* Rows of the table, in rising order. */
struct row_list {
    uint32_t *rows;
    size_t count;
};

struct fold_file {
    const char *path;
    enum fold_side side;
    size_t hidden; /* a column to leave out, or NO_COLUMN */
    bool shuffled;
};

/* The scheme and the table must outlive the folds. Free them even after a failure. */
bool folds_make(struct folds *folds, struct table *table, const struct scheme *scheme,
                struct error *error);

/* By row of the table, whether it is skipped or not sampled; NULL if no row is. */
const bool *folds_left_out(const struct folds *folds);

/* The caller frees the rows. */
struct row_list folds_rows(const struct folds *folds, size_t fold, enum fold_side side);

/* Writes at most three files in one pass over the table. One thread at a time. */
bool folds_write(const struct folds *folds, size_t fold, const struct fold_file *files,
                 size_t count, struct error *error);

/* For each row of a shuffled file, its place in the side's list of rows. NULL on failure. */
uint32_t *folds_shuffled_order(const struct folds *folds, size_t fold, enum fold_side side,
                               struct error *error);

void folds_free(struct folds *folds);

#endif
