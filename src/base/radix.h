/* What the parts of the radix sort share. */
#ifndef MLEVAL_BASE_RADIX_H
#define MLEVAL_BASE_RADIX_H

#include "base/cpu.h"
#include "base/memory.h"

#include <stdint.h>
#include <string.h>

/* Each item is `width` words: a key, and perhaps a payload. */
struct items {
    uint64_t *words;
    size_t count, width;
};

/* Compiles an inline function once for each width, which is its first argument. */
#define BY_WIDTH(function, width, ...)                                                             \
    ((width) == 1 ? function(1, __VA_ARGS__) : function(2, __VA_ARGS__))

struct item {
    uint64_t key, payload;
};

struct range {
    uint64_t low, high;
};

/* Maps one word of an item to a bin, keeping order. */
struct radix {
    struct range range;
    size_t word, bins;
    int shift;
};

ALWAYS_INLINE struct item get(size_t width, const uint64_t *items, size_t i)
{
    return (struct item){items[i * width], width == 2 ? items[i * width + 1] : 0};
}

ALWAYS_INLINE void put(size_t width, uint64_t *items, size_t i, struct item item)
{
    memcpy(items + i * width, &item, width * sizeof *items);
}

ALWAYS_INLINE bool precedes(struct item a, struct item b)
{
    return (a.key < b.key) | ((a.key == b.key) & (a.payload < b.payload));
}

static inline struct items items_between(struct items items, size_t start, size_t end)
{
    return (struct items){items.words + start * items.width, end - start, items.width};
}

static inline int bit_length(uint64_t number)
{
    return 64 - __builtin_clzll(number);
}

ALWAYS_INLINE uint64_t word_of(size_t width, struct radix radix, const uint64_t *words, size_t i)
{
    return words[i * width + (width == 2 ? radix.word : 0)];
}

ALWAYS_INLINE size_t bin_of(struct radix radix, uint64_t word)
{
    return (word - radix.range.low) >> radix.shift;
}

/* Quick when false, unless the items are nearly in order. */
bool is_sorted(struct items items);

/* At most 2^bits bins over the sample's keys, or over its payloads if all keys are equal. The
 * sample may be the items themselves, which must not all be equal. */
struct radix fit_radix(struct items items, struct items sample, int bits);

enum { CACHED_ITEMS = UINT16_MAX };

/* Sorts up to CACHED_ITEMS items, with room for as many in `spare`. */
void sort_cached(struct items items, uint64_t *spare);

#endif
