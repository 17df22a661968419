/* The columns that --score stands for: one, a pattern, a list, or a column of vectors. */
#ifndef MLEVAL_EVAL_SCORE_COLUMNS_H
#define MLEVAL_EVAL_SCORE_COLUMNS_H

#include "eval/places.h"
#include "input/table.h"

struct score_columns {
    size_t *columns; /* by place */
    size_t vectors;  /* the column that holds them, whose items are in place; or NO_COLUMN */
};

/* Whether --score names several columns, and so cannot help to find the header. */
bool names_several(const char *given);

/* Also sets up the places. `taken` is a column that a pattern must pass over, or NO_COLUMN. */
bool score_columns_find(struct score_columns *columns, struct score_places *places,
                        struct table *table, const struct column_wish *wish, size_t taken,
                        const struct class_options *options, struct error *error);

/* As batch_number_rows. */
bool batch_scores(struct batch *batch, const struct score_columns *columns, size_t width,
                  double *scores);

/* The column that holds a place's score. */
size_t column_of_place(const struct score_columns *columns, size_t place);

#endif
