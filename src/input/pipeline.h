/* Takes every block of a table through its stages, on several threads. */
#ifndef MLEVAL_INPUT_PIPELINE_H
#define MLEVAL_INPUT_PIPELINE_H

#include "input/part_file.h"
#include "input/table.h"

struct reading {
    const struct schema *schema;
    struct source *sources;
    size_t source_count;
    unsigned jobs;
    const struct consumer *consumer;

    /* If the first source is open already: its part, and its block 0, which is taken over. */
    struct part_file *opened;
    struct block *first_block;
};

bool pipeline_run(const struct reading *reading, uint64_t *rows, struct error *error);

#endif
