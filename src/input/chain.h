/* Makes batches of whole rows out of blocks that were cut at fixed offsets. */
#ifndef MLEVAL_INPUT_CHAIN_H
#define MLEVAL_INPUT_CHAIN_H

#include "input/part_file.h"
#include "input/totals.h"

/* A zeroed chain is at the start of a table. */
struct chain {
    uint64_t rows, line;
    struct slab carry; /* the bytes after the last whole row */
    size_t carried, retry_at;
    struct totals_watch totals;
};

/* Indexes a block from where its first row probably starts. Blocks may come in any order. */
void chain_prepare(const struct part_file *part, struct block *block);

/* Joins a prepared block to the one before, and sets up its batch. Blocks must come in order. */
void chain_link(struct chain *chain, const struct part_file *part, struct block *block);

void chain_free(struct chain *chain);

#endif
