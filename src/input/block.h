/* A stretch of one file's bytes, with room before it for the end of the stretch before. */
#ifndef MLEVAL_INPUT_BLOCK_H
#define MLEVAL_INPUT_BLOCK_H

#include "input/batch.h"
#include "input/bounds.h"
#include "input/index.h"

enum { HEADROOM = 64 << 10, BLOCK_START = PADDING + HEADROOM };

/* The bytes lie at data[BLOCK_START..end). A zeroed slab is ready for use. */
struct slab {
    char *data;
    size_t end, capacity;
};

/* Keeps the first `kept` bytes, and returns room for `more`. The caller moves `end`. */
char *slab_room(struct slab *slab, size_t kept, size_t more);

/* Pads the bytes as a region needs. At the end of a file, a last line gets `line_end` if need be.
 */
void slab_seal(struct slab *slab, bool ends_file, const char *line_end);

static inline struct text slab_text(const struct slab *slab)
{
    return text_between(slab->data + BLOCK_START, slab->data + slab->end);
}

/* A zeroed block is ready for use. */
struct block {
    struct slab slab;
    uint64_t number; /* within its file */
    bool ends_file;
    size_t indexed_from;
    struct index index;
    struct batch batch; /* rejected early if the bytes could not be read */
};

void block_free(struct block *block);

#endif
