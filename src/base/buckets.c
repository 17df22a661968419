/* Each thread deals its share of the array into one small tray per bucket, and writes full trays
 * back as blocks over the part that it has read. The blocks are then moved to their buckets, and
 * what is left in the trays fills the gaps. Touching a second array would cost more than all this.
 */
#include "base/buckets.h"

#include "base/parallel.h"

#include <stdlib.h>

enum {
    BIN_BITS = 18,
    BUCKETS = 1024,      /* the number aimed at; there can be twice as many */
    BUCKET_ITEMS = 4096, /* the smallest size aimed at */
    LINE_WORDS = 8,
    BLOCK_WORDS = 128,
    NO_BUCKET = UINT16_MAX
};

#define NO_SLOT SIZE_MAX

struct share {
    uint64_t *trays;
    uint32_t *tray_ends; /* in words from the start of `trays` */
};

struct split {
    struct items items;
    unsigned jobs;
    struct share *shares;
    struct buckets buckets;

    /* A bucket is a stretch of bins, so that buckets come out even however skewed the keys are. */
    struct radix radix;
    uint16_t *bucket_of_bin;

    /* A slot is a place in the array for one block. */
    size_t slots;
    uint16_t *bucket_in_slot;
    size_t *source_of_slot;
};

/* The outer bins also take whatever lies beyond the sample's range. */
ALWAYS_INLINE size_t nearest_bin(size_t width, struct radix radix, const uint64_t *words, size_t i)
{
    uint64_t word = word_of(width, radix, words, i);
    word = MAXIMUM(word, radix.range.low);
    return bin_of(radix, MINIMUM(word, radix.range.high));
}

static void plan_buckets(struct split *split, struct items sample)
{
    size_t count = split->items.count;
    struct radix radix = fit_radix(split->items, sample, MINIMUM(bit_length(count) - 5, BIN_BITS));
    size_t *sizes = allocate_zeroed(radix.bins, sizeof *sizes);
    for (size_t i = 0; i < sample.count; i++)
        sizes[nearest_bin(sample.width, radix, sample.words, i)]++;

    size_t target = sample.count / MINIMUM(count / BUCKET_ITEMS, BUCKETS), bucket = 0, load = 0;
    split->bucket_of_bin = allocate(radix.bins, sizeof *split->bucket_of_bin);
    for (size_t bin = 0; bin < radix.bins; bin++) {
        if (bin && load + sizes[bin] > target) {
            bucket++;
            load = 0;
        }
        load += sizes[bin];
        split->bucket_of_bin[bin] = (uint16_t)bucket;
    }
    split->radix = radix;
    split->buckets.count = bucket + 1;
    free(sizes);
}

static size_t first_slot(const struct split *split, size_t job)
{
    return split->slots * job / split->jobs;
}

static uint64_t *block_in(const struct split *split, size_t slot)
{
    return split->items.words + slot * BLOCK_WORDS;
}

/* Line by line, since compilers turn one memcpy of this size into a slow string instruction. */
static void copy_block(uint64_t *to, const uint64_t *from)
{
    for (size_t i = 0; i < BLOCK_WORDS; i += LINE_WORDS)
        memcpy(to + i, from + i, LINE_WORDS * sizeof *to);
}

ALWAYS_INLINE void deal_into_trays(size_t width, const struct split *split, struct share share,
                                   struct items items, size_t slot)
{
    const struct radix radix = split->radix;
    const uint16_t *bucket_of_bin = split->bucket_of_bin;
#pragma GCC unroll 4
    for (size_t i = 0; i < items.count; i++) {
        uint16_t bucket = bucket_of_bin[nearest_bin(width, radix, items.words, i)];
        uint32_t end = share.tray_ends[bucket];
        put(width, share.trays + end, 0, get(width, items.words, i));
        end += (uint32_t)width;
        if (UNLIKELY(end % BLOCK_WORDS == 0)) {
            end -= BLOCK_WORDS;
            copy_block(block_in(split, slot), share.trays + end);
            split->bucket_in_slot[slot++] = bucket;
        }
        share.tray_ends[bucket] = end;
    }
}

static void deal_share(void *context, size_t job)
{
    struct split *split = context;
    struct share *share = &split->shares[job];
    share->trays = allocate(split->buckets.count, BLOCK_WORDS * sizeof *share->trays);
    share->tray_ends = allocate(split->buckets.count, sizeof *share->tray_ends);
    for (uint32_t bucket = 0; bucket < split->buckets.count; bucket++)
        share->tray_ends[bucket] = bucket * BLOCK_WORDS;

    size_t per_block = BLOCK_WORDS / split->items.width, slot = first_slot(split, job);
    size_t end = MINIMUM(first_slot(split, job + 1) * per_block, split->items.count);
    BY_WIDTH(deal_into_trays, split->items.width, split, *share,
             items_between(split->items, slot * per_block, end), slot);
}

static size_t words_in_tray(const struct split *split, size_t job, size_t bucket)
{
    return split->shares[job].tray_ends[bucket] % BLOCK_WORDS;
}

/* Finds where the buckets start, and which block each slot must get. A bucket's blocks run from
 * the slot in which it starts, so the first of them may overhang the buckets before it. */
static void plan_moves(struct split *split)
{
    size_t *blocks = allocate_zeroed(split->buckets.count, sizeof *blocks);
    size_t *next_slots = allocate(split->buckets.count, sizeof *next_slots);
    for (size_t slot = 0; slot < split->slots; slot++) {
        split->source_of_slot[slot] = NO_SLOT;
        if (split->bucket_in_slot[slot] != NO_BUCKET)
            blocks[split->bucket_in_slot[slot]]++;
    }
    for (size_t bucket = 0, words = 0; bucket < split->buckets.count; bucket++) {
        next_slots[bucket] = words / BLOCK_WORDS;
        words += blocks[bucket] * BLOCK_WORDS;
        for (size_t job = 0; job < split->jobs; job++)
            words += words_in_tray(split, job, bucket);
        split->buckets.starts[bucket + 1] = words / split->items.width;
    }
    for (size_t slot = 0; slot < split->slots; slot++)
        if (split->bucket_in_slot[slot] != NO_BUCKET)
            split->source_of_slot[next_slots[split->bucket_in_slot[slot]]++] = slot;
    free(next_slots);
    free(blocks);
}

/* Fills a free slot, then the slot which that frees, and so on until the block wanted is the one
 * in `stop`. Returns the slot left free. */
static size_t pull_blocks(struct split *split, size_t slot, size_t stop)
{
    for (size_t source; (source = split->source_of_slot[slot]) != stop; slot = source) {
        size_t next = split->source_of_slot[source];
        for (size_t i = 0; next != NO_SLOT && i < BLOCK_WORDS; i += LINE_WORDS)
            __builtin_prefetch(block_in(split, next) + i);
        copy_block(block_in(split, slot), block_in(split, source));
        split->source_of_slot[slot] = NO_SLOT;
    }
    split->source_of_slot[slot] = NO_SLOT;
    return slot;
}

/* Chains that start at different empty slots never meet, so threads can follow them freely. */
static void move_chains(void *context, size_t job)
{
    struct split *split = context;
    for (size_t slot = job; slot < split->slots; slot += split->jobs)
        if (split->bucket_in_slot[slot] == NO_BUCKET)
            pull_blocks(split, slot, NO_SLOT);
}

static void move_cycles(struct split *split)
{
    uint64_t held[BLOCK_WORDS];
    for (size_t slot = 0; slot < split->slots; slot++) {
        if (split->source_of_slot[slot] != NO_SLOT) {
            copy_block(held, block_in(split, slot));
            copy_block(block_in(split, pull_blocks(split, slot, slot)), held);
        }
    }
}

/* Fills the end of a bucket from the trays and from its own overhang. That overwrites the overhangs
 * of later buckets, which must have been closed already. */
static void close_bucket(const struct split *split, size_t bucket)
{
    uint64_t *words = split->items.words;
    size_t start = split->buckets.starts[bucket] * split->items.width;
    size_t end = split->buckets.starts[bucket + 1] * split->items.width;
    for (size_t job = 0; job < split->jobs; job++) {
        size_t left = words_in_tray(split, job, bucket);
        end -= left;
        memcpy(words + end, split->shares[job].trays + bucket * BLOCK_WORDS, left * sizeof *words);
    }
    size_t overhang = start % BLOCK_WORDS;
    if (end > start)
        memcpy(words + end - overhang, words + start - overhang, overhang * sizeof *words);
}

struct buckets split_into_buckets(struct items items, struct items sample, unsigned jobs)
{
    struct split split = {.items = items, .jobs = jobs};
    plan_buckets(&split, sample);
    split.buckets.starts = allocate_zeroed(split.buckets.count + 1, sizeof *split.buckets.starts);
    split.shares = allocate(jobs, sizeof *split.shares);
    split.slots = (items.count * items.width + BLOCK_WORDS - 1) / BLOCK_WORDS;
    split.source_of_slot = allocate(split.slots, sizeof *split.source_of_slot);
    split.bucket_in_slot = allocate(split.slots, sizeof *split.bucket_in_slot);
    for (size_t slot = 0; slot < split.slots; slot++)
        split.bucket_in_slot[slot] = NO_BUCKET;

    parallel_for(jobs, jobs, deal_share, &split);
    plan_moves(&split);
    parallel_for(jobs, jobs, move_chains, &split);
    move_cycles(&split);
    for (size_t bucket = split.buckets.count; bucket--;)
        close_bucket(&split, bucket);

    for (size_t job = 0; job < jobs; job++) {
        free(split.shares[job].trays);
        free(split.shares[job].tray_ends);
    }
    free(split.shares);
    free(split.source_of_slot);
    free(split.bucket_in_slot);
    free(split.bucket_of_bin);
    return split.buckets;
}
