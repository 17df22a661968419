/* A sample that stands in for many rows. It is drawn within kinds of row, so that rare classes,
 * heavy weights and large errors are all in it. */
#ifndef MLEVAL_EVAL_STAND_INS_H
#define MLEVAL_EVAL_STAND_INS_H

#include "summary/rows.h"

struct stand_ins {
    size_t *rows;
    double *sizes; /* how many rows each stands for */
    size_t count;
};

/* `models` are the same rows as each of some models predicts them; with none, only `rows`' classes
 * count. A few rows all stand for themselves. The caller frees both arrays. */
struct stand_ins draw_stand_ins(const struct rows *rows, const struct rows *const *models,
                                size_t model_count, uint64_t seed);

#endif
