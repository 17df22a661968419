/* One file of a table: its head, where it keeps the table's columns, and its blocks. */
#ifndef MLEVAL_INPUT_PART_FILE_H
#define MLEVAL_INPUT_PART_FILE_H

#include "input/block.h"
#include "input/head.h"
#include "input/stream.h"

/* What every file of a table is held to. */
struct schema {
    struct input_options options;
    const struct head *head; /* the first file's */
    const char *file;
    struct names names;
    bool *used;
};

struct part_file {
    struct stream stream;
    const struct head *head; /* its own, or the schema's */
    struct head own_head;
    struct layout layout;
    struct place *places;
    const char *line_end; /* that of the first line */
    uint64_t head_bytes;  /* the size of block 0, a multiple of BLOCK_BYTES */
};

/* Opens a zeroed part and reads its block 0. Close the part even after a failure. */
bool part_file_open(struct part_file *part, struct source *source, const struct schema *schema,
                    struct block *block, struct error *error);

/* Finds the columns that are in use, or all of them if the schema has no `used`. */
bool part_file_place_columns(struct part_file *part, const struct schema *schema,
                             struct error *error);

static inline bool part_file_is_void(const struct part_file *part)
{
    return !part->head->names.count;
}

/* Of a seekable part, whose blocks can be filled in any order. */
uint64_t part_file_last_block(const struct part_file *part);

/* Reads the block numbered `block->number`, which is not 0. */
bool part_file_fill(struct part_file *part, struct block *block, struct error *error);

void part_file_close(struct part_file *part);

#endif
