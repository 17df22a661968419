#include "input/chain.h"

#include "input/scanner.h"

#include <inttypes.h>
#include <stdlib.h>

static struct region region_from(const struct part_file *part, const struct block *block,
                                 size_t from)
{
    return (struct region){&part->head->dialect, &part->head->filler, block->slab.data, from,
                           block->slab.end,      block->ends_file};
}

static void index_from(const struct part_file *part, struct block *block, size_t from)
{
    struct region region = region_from(part, block, from);
    index_build(&block->index, &region);
    block->indexed_from = from;
}

void chain_prepare(const struct part_file *part, struct block *block)
{
    const struct slab *slab = &block->slab;
    index_from(part, block,
               block->number
                   ? guess_row_start(&part->head->dialect, slab->data, BLOCK_START, slab->end)
                   : BLOCK_START + part->head->above.length);
}

/* The guess was right if the carried bytes and those before the guess make whole rows. */
static void stitch(const struct chain *chain, const struct part_file *part, struct block *block)
{
    struct region seam = region_from(part, block, BLOCK_START - chain->carried);
    memcpy(block->slab.data + seam.from, chain->carry.data + BLOCK_START, chain->carried);
    seam.to = block->indexed_from;
    seam.ends_file = false;
    if (index_prepend(&block->index, &seam))
        block->indexed_from = seam.from;
    else
        index_from(part, block, seam.from);
}

/* A long row is scanned again only when it has doubled, so its cost stays linear. Returns whether
 * the block now holds all that was carried. */
static bool gather(struct chain *chain, const struct part_file *part, struct block *block)
{
    struct text bytes = slab_text(&block->slab);
    memcpy(slab_room(&chain->carry, chain->carried, bytes.length), bytes.data, bytes.length);
    chain->carry.end += bytes.length;
    chain->carried += bytes.length;
    if (chain->carried < chain->retry_at && !block->ends_file)
        return false;
    struct slab whole = chain->carry;
    chain->carry = block->slab;
    block->slab = whole;
    slab_seal(&block->slab, block->ends_file, part->line_end);
    index_from(part, block, BLOCK_START);
    return true;
}

/* Where blank lines are rows, those that end a file are not, so they wait for a row to follow. */
static void hold_back_blank_rows(struct batch *batch, struct index_extent *extent)
{
    size_t tail = extent->tail;
    while (batch->count && !text_trim(batch_row(batch, batch->count - 1)).length)
        extent->tail = (size_t)(batch_row(batch, --batch->count).data - batch->data);
    extent->lines -= count_lines(text_between(batch->data + extent->tail, batch->data + tail));
}

static void carry_tail(struct chain *chain, const struct block *block)
{
    size_t tail = block->index.extent.tail;
    chain->carried = block->ends_file ? 0 : block->slab.end - tail;
    chain->retry_at = MINIMUM(2 * chain->carried, MAX_ROW_BYTES + 1);
    memcpy(slab_room(&chain->carry, 0, MAXIMUM(chain->carried, BLOCK_BYTES)),
           block->slab.data + tail, chain->carried);
}

static void reject_at(struct batch *batch, size_t offset, const char *message)
{
    size_t lines = count_lines(text_between(batch->data + batch->start, batch->data + offset));
    error_set(&batch->error, "%s:%" PRIu64 ": %s", batch->layout->file, batch->first_line + lines,
              message);
    batch->rejected = true;
}

void chain_link(struct chain *chain, const struct part_file *part, struct block *block)
{
    struct batch *batch = &block->batch;
    struct index_extent *extent = &block->index.extent;
    if (!block->number) {
        chain->line = 1 + count_lines((struct text){block->slab.data + BLOCK_START,
                                                    part->head->above.length});
        chain->totals = (struct totals_watch){.ordinary = chain->totals.ordinary};
    } else if (chain->carried <= HEADROOM) {
        stitch(chain, part, block);
    } else if (!gather(chain, part, block)) {
        return;
    }
    batch->layout = &part->layout;
    batch->count = extent->rows;
    batch->first_row = chain->rows;
    batch->first_line = chain->line;
    batch->data = block->slab.data;
    batch->ends = block->index.ends;
    batch->rows = block->index.rows;
    batch->start = (uint32_t)block->indexed_from;

    if (batch->count && batch_row(batch, 0).length > MAX_ROW_BYTES) {
        batch_reject(batch, 0, NO_COLUMN, ROW_LIMIT_MESSAGE);
    } else if (extent->failed) {
        reject_at(batch, extent->tail, block->index.error.message);
    } else {
        if (part->head->dialect.keeps_blank)
            hold_back_blank_rows(batch, extent);
        if (block->slab.end - extent->tail > MAX_ROW_BYTES)
            reject_at(batch, extent->tail, ROW_LIMIT_MESSAGE);
        else if (!part->stream.source->from_spark)
            totals_check(&chain->totals, batch, block->ends_file);
    }
    if (!batch->rejected)
        carry_tail(chain, block);
    chain->rows += batch->count;
    chain->line += extent->lines;
}

void chain_free(struct chain *chain)
{
    free(chain->carry.data);
}
