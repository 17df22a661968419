/* A closing row of totals, which would count everything twice. */
#ifndef MLEVAL_INPUT_TOTALS_H
#define MLEVAL_INPUT_TOTALS_H

#include "input/batch.h"

/* Zeroed at the start of each file. */
struct totals {
    uint32_t ordinary; /* a bit for each word that is known to start an ordinary row */
    uint64_t line;     /* of the latest row, if that looks like totals */
    bool started;
};

/* Takes a file's batches in order, and rejects the last if the file closes with totals. */
void totals_check(struct totals *totals, struct batch *batch, bool ends_file);

#endif
