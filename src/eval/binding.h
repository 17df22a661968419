/* Opens an evaluation's input, and finds the columns that it needs. */
#ifndef MLEVAL_EVAL_BINDING_H
#define MLEVAL_EVAL_BINDING_H

#include "eval/evaluation.h"
#include "eval/feeds.h"
#include "eval/score_columns.h"

struct binding {
    struct table *table, *truth; /* `truth` is NULL without --truth */
    struct input_options options, truth_options;
    bool is_void; /* under --partial: there is not even a header, so no column is bound */
    struct pairing pairing;
    size_t id_column, truth_id_column;

    /* First one for each of the parts' keys, and then one for each of `vectors`. */
    struct feed *feeds;
    size_t feed_count, feed_capacity;
    enum row_vector vectors[ROW_VECTORS];
    struct score_columns scores; /* if the evaluation has places */
};

/* Sets the evaluation's places and keys. Close the binding even after a failure. */
bool binding_open(struct binding *binding, struct evaluation *evaluation,
                  const char *const *operands, size_t count, struct error *error);

/* Before the table is read. Does nothing without a truth file. */
bool binding_load_truth(struct binding *binding, struct error *error);

/* After it is read: fails if a row of the pairing's first table has had no partner. */
bool binding_check_paired(const struct binding *binding, const struct pairing *pairing,
                          struct error *error);

void binding_close(struct binding *binding);

#endif
