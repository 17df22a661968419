/* The rows of a block and the ends of their fields, as a batch shows them. */
#ifndef MLEVAL_INPUT_INDEX_H
#define MLEVAL_INPUT_INDEX_H

#include "input/filler.h"

struct index_extent {
    size_t rows, lines;
    size_t tail; /* where the first row that is not whole begins, or where the fault lies */
    bool failed;
};

/* A zeroed index is ready for use. */
struct index {
    uint32_t *ends, *rows;
    size_t end_count, end_capacity, row_capacity;
    struct index_extent extent;
    struct error error;
    struct record record;
};

/* Bytes with PADDING on either side. Unless they end the file, a '\n' must follow them. */
struct region {
    const struct dialect *dialect;
    const struct filler *filler;
    const char *data;
    size_t from, to;
    bool ends_file;
};

/* Indexes the rows of a region that starts one, up to the first fault. */
void index_build(struct index *index, const struct region *region);

/* Adds the rows of the region just before those indexed. False if it is not a few sound and whole
 * rows, and then the index must be built again. */
bool index_prepend(struct index *index, const struct region *region);

void index_free(struct index *index);

#endif
