/* A later pass over a table, which copies the rows of a plan to some outputs. */
#ifndef MLEVAL_PARTITION_COPY_H
#define MLEVAL_PARTITION_COPY_H

#include "base/output.h"
#include "partition/plan.h"

/* What goes to one output: the header, and then rows. */
struct route {
    struct output *output;
    /* With a name, every row goes, and gets an added column for each draw that names its part.
     * Otherwise the rows of the selection go. */
    const char *column;
    struct selection selection;
    bool hides;
    size_t hidden; /* with `hides`, a column of the table to leave out */
    bool shuffles;
};

/* Fails if the table has no room for these added columns. */
bool check_added_columns(const struct table *table, const struct scheme *scheme, const char *column,
                         struct error *error);

/* The caller opens the outputs and commits them. Committing reports a failed write, for which this
 * stops early but does not fail. */
bool copy_rows(struct plan *plan, const struct route *routes, size_t count, struct error *error);

/* The same rows get the same order, whether they go to a file or alone down a pipe. */
struct shuffle *start_shuffle(const struct plan *plan, struct selection selection);

#endif
