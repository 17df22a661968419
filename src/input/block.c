#include "input/block.h"

#include <stdlib.h>

/* The size is exact, so a slab that held a long row shrinks again. */
char *slab_room(struct slab *slab, size_t kept, size_t more)
{
    size_t needed = BLOCK_START + kept + more + strlen("\r\n") + PADDING;
    if (needed != slab->capacity) {
        slab->data = reallocate(slab->data, needed, 1);
        slab->capacity = needed;
    }
    slab->end = BLOCK_START + kept;
    return slab->data + slab->end;
}

/* Padding with LF makes a CR at the end wait for the next block, which may start with its LF. */
void slab_seal(struct slab *slab, bool ends_file, const char *line_end)
{
    if (ends_file && (slab->end == BLOCK_START || !is_line_end(slab->data[slab->end - 1])))
        while (*line_end)
            slab->data[slab->end++] = *line_end++;
    memset(slab->data + slab->end, ends_file ? '\0' : '\n', PADDING);
}

void block_free(struct block *block)
{
    free(block->slab.data);
    index_free(&block->index);
    field_reader_free(&block->batch.reader);
}
