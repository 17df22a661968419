/* Items that fit in cache are dealt into more bins than there are items, which leaves little for
 * insertion to finish. A crowded bin is dealt again over its own range, which is several bits
 * narrower each time, so no input takes more than linear time. */
#include "base/radix.h"

/* Insertion alone sorts this many items, and bins of up to twice as many. */
enum { FEW = 12 };

enum { BIN_BITS = 16 };

/* Puts two items in order without a branch. */
ALWAYS_INLINE void order(size_t width, struct item *a, struct item *b)
{
    uint64_t swap = width == 2 ? (a->payload ^ b->payload) & -(uint64_t)precedes(*b, *a) : 0;
    uint64_t low = MINIMUM(a->key, b->key), high = MAXIMUM(a->key, b->key);
    *a = (struct item){low, a->payload ^ swap};
    *b = (struct item){high, b->payload ^ swap};
}

/* Insertion sort. The three greatest items so far stay in registers, so only an item that belongs
 * further back than those costs a mispredicted branch. */
ALWAYS_INLINE void insert_all(size_t width, const uint64_t *from, uint64_t *to, size_t count)
{
    struct item third = {0}, second = {0}, first = {0}, written = {0};
    for (size_t i = 0; i < count; i++) {
        struct item least = third, next = get(width, from, i);
        third = second;
        second = first;
        first = next;
        order(width, &second, &first);
        order(width, &third, &second);
        order(width, &least, &third);
        if (i < 3)
            continue;
        size_t place = i - 3;
        if (UNLIKELY(precedes(least, written)))
            for (; place && precedes(least, get(width, to, place - 1)); place--)
                put(width, to, place, get(width, to, place - 1));
        else
            written = least;
        put(width, to, place, least);
    }
    if (count >= 3)
        put(width, to, count - 3, third);
    if (count >= 2)
        put(width, to, count - 2, second);
    if (count >= 1)
        put(width, to, count - 1, first);
}

static void insertion_sort(struct items items, uint64_t *to)
{
    BY_WIDTH(insert_all, items.width, items.words, to, items.count);
}

ALWAYS_INLINE bool in_order(size_t width, const uint64_t *items, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (precedes(get(width, items, i), get(width, items, i - 1)))
            return false;
    return true;
}

bool is_sorted(struct items items)
{
    return BY_WIDTH(in_order, items.width, items.words, items.count);
}

static struct range range_of(struct items items, size_t word)
{
    struct range range = {UINT64_MAX, 0};
#pragma GCC unroll 4
    for (size_t i = 0; i < items.count; i++) {
        range.low = MINIMUM(range.low, items.words[i * items.width + word]);
        range.high = MAXIMUM(range.high, items.words[i * items.width + word]);
    }
    return range;
}

/* The sample's range, unless that is a single value. */
static struct range likely_range(struct items items, struct items sample, size_t word)
{
    struct range range = range_of(sample, word);
    return range.low == range.high && sample.count < items.count ? range_of(items, word) : range;
}

struct radix fit_radix(struct items items, struct items sample, int bits)
{
    struct range keys = likely_range(items, sample, 0);
    size_t word = keys.low == keys.high;
    struct range range = word ? likely_range(items, sample, word) : keys;
    int shift = MAXIMUM(bit_length(range.high - range.low) - bits, 0);
    return (struct radix){range, word, ((range.high - range.low) >> shift) + 1, shift};
}

ALWAYS_INLINE size_t bin_at(size_t width, struct radix radix, const uint64_t *words, size_t i)
{
    return bin_of(radix, word_of(width, radix, words, i));
}

/* Replaces each size by the sum of those before it. One multiplication adds up four. */
static void sizes_to_places(uint16_t *sizes, size_t count)
{
    const uint64_t each_lane = 0x0001000100010001;
    uint64_t total = 0, four;
    for (size_t i = 0; i < count; i += 4) {
        memcpy(&four, sizes + i, sizeof four);
        uint64_t sums = four * each_lane, places = (sums << 16) + total * each_lane;
        memcpy(sizes + i, &places, sizeof places);
        total += sums >> 48;
    }
}

ALWAYS_INLINE void deal_items(size_t width, struct items items, struct radix radix,
                              uint16_t *places, uint64_t *to)
{
    memset(places, 0, (radix.bins + 3) / 4 * 4 * sizeof *places);
#pragma GCC unroll 4
    for (size_t i = 0; i < items.count; i++)
        places[bin_at(width, radix, items.words, i)]++;
    sizes_to_places(places, radix.bins);
#pragma GCC unroll 4
    for (size_t i = 0; i < items.count; i++)
        put(width, to, places[bin_at(width, radix, items.words, i)]++, get(width, items.words, i));
}

/* Not inlined, so that recursion does not pile up tables on the stack. */
__attribute__((noinline)) static struct items deal(struct items items, struct radix radix,
                                                   uint64_t *to)
{
    uint16_t places[1 << BIN_BITS];
    BY_WIDTH(deal_items, items.width, items, radix, places, to);
    return (struct items){to, items.count, items.width};
}

/* `home` is where the items are now, or `spare`. */
static void sort_into(struct items items, uint64_t *spare, uint64_t *home)
{
    size_t width = items.width, count = items.count;
    if (count <= FEW) {
        insertion_sort(items, home);
        return;
    }
    if (is_sorted(items)) {
        memmove(home, items.words, count * width * sizeof *home);
        return;
    }
    struct radix radix = fit_radix(items, items, MINIMUM(bit_length(count) + 1, BIN_BITS));
    struct items dealt = deal(items, radix, spare);

    /* Crowded bins are sorted in their turn, and the stretches between them by insertion. */
    size_t done = 0;
    for (size_t start = 0; start + FEW < count;) {
        size_t bin = bin_at(width, radix, dealt.words, start), end = start + FEW;
        if (bin_at(width, radix, dealt.words, end) == bin) {
            while (start > done && bin_at(width, radix, dealt.words, start - 1) == bin)
                start--;
            while (end < count && bin_at(width, radix, dealt.words, end) == bin)
                end++;
            insertion_sort(items_between(dealt, done, start), home + done * width);
            sort_into(items_between(dealt, start, end), items.words + start * width,
                      home + start * width);
            done = end;
        }
        start = end;
    }
    insertion_sort(items_between(dealt, done, count), home + done * width);
}

void sort_cached(struct items items, uint64_t *spare)
{
    sort_into(items, spare, items.words);
}
