/* A closing row of totals, which would count everything twice. */
#ifndef MLEVAL_INPUT_TOTALS_H
#define MLEVAL_INPUT_TOTALS_H

#include "input/batch.h"

/* Zeroed at the start of each file. */
struct totals_watch {
    uint32_t ordinary; /* a bit for each word that is known to start an ordinary row */
    uint64_t line;     /* of the latest row, if that looks like totals */
    bool started;
};

#define TOTALS_MESSAGE                                                                             \
    "the last row looks like totals, which would count everything twice; remove it, or move it "   \
    "up if it is data"

/* Indexed rows, as in a batch. */
struct indexed_rows {
    const char *data;
    const uint32_t *ends, *rows;
    size_t count, columns;
};

/* Whether the last row looks like totals and no other starts with the same word. */
bool ends_in_totals(const struct indexed_rows *rows);

/* Takes a file's batches in order, and rejects the last if the file closes with totals. */
void totals_check(struct totals_watch *totals, struct batch *batch, bool ends_file);

#endif
