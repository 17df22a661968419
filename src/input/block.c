#include "input/block.h"

#include <stdlib.h>

/* The size is exact, so a store that held a long row shrinks again. */
char *store_room(struct store *store, size_t kept, size_t more)
{
    size_t needed = BLOCK_START + kept + more + strlen("\r\n") + PADDING;
    if (needed != store->capacity) {
        store->data = reallocate(store->data, needed, 1);
        store->capacity = needed;
    }
    store->end = BLOCK_START + kept;
    return store->data + store->end;
}

/* Padding with LF makes a CR at the end wait for the next block, which may start with its LF. */
void store_seal(struct store *store, bool ends_file, const char *line_end)
{
    if (ends_file && (store->end == BLOCK_START || !is_line_end(store->data[store->end - 1])))
        while (*line_end)
            store->data[store->end++] = *line_end++;
    memset(store->data + store->end, ends_file ? '\0' : '\n', PADDING);
}

void block_free(struct block *block)
{
    free(block->store.data);
    index_free(&block->index);
    field_reader_free(&block->batch.reader);
}
