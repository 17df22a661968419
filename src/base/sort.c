/* A radix sort from the most significant end, fitted at each level to the range of the keys that
 * it finds. A large array is first dealt by all threads into buckets that fit in cache. A bucket is
 * dealt into about as many bins as it has items, which leaves little for insertion to finish.
 * Every level narrows the range by several bits, so no input takes more than linear time. */
#include "base/sort.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    FEW = 12,            /* items that insertion sorts alone; it may get twice as many in a bin */
    BIN_BITS = 15,       /* of the most bins that stay in cache */
    COARSE_BITS = 8,     /* of the bins for more items than those can separate */
    CACHED = 1 << 16,    /* the most items dealt straight into fine bins */
    LARGE = 1 << 17,     /* the fewest items dealt by several threads */
    CELL_BITS = 17,      /* of the histogram from which buckets are made */
    BUCKETS = 1024,      /* the number aimed at; there can be twice as many */
    BUCKET_ITEMS = 4096, /* the smallest size aimed at */
    STACK_WORDS = 1024
};

/* An item is `width` words: a key, and perhaps a payload. This compiles a loop for each width. */
#define BY_WIDTH(function, width, ...)                                                             \
    ((width) == 1 ? function(1, __VA_ARGS__) : function(2, __VA_ARGS__))

struct item {
    uint64_t key, payload;
};

/* Items to be sorted from `from` into `home`. `from` and `spare` may be overwritten, and either may
 * be `home`. */
struct run {
    uint64_t *from, *spare, *home;
    size_t count, width;
};

struct range {
    uint64_t low, high;
};

/* Maps one word of an item to a bin, keeping order. */
struct radix {
    size_t word, bins;
    uint64_t low;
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

ALWAYS_INLINE bool is_sorted(size_t width, const uint64_t *items, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (precedes(get(width, items, i), get(width, items, i - 1)))
            return false;
    return true;
}

static struct run part_of(struct run run, size_t start, size_t end)
{
    size_t skip = start * run.width;
    return (struct run){run.from + skip, run.spare + skip, run.home + skip, end - start, run.width};
}

/* The same run once its items have been dealt into `spare`. */
static struct run dealt(struct run run)
{
    return (struct run){run.spare, run.from, run.home, run.count, run.width};
}

static void insertion_sort(struct run run)
{
    BY_WIDTH(insert_all, run.width, run.from, run.home, run.count);
}

/* Finishes a run that is in order already. Other runs show themselves within a few items. */
static bool finish_if_sorted(struct run run)
{
    if (!BY_WIDTH(is_sorted, run.width, run.from, run.count))
        return false;
    if (run.from != run.home)
        memcpy(run.home, run.from, run.count * run.width * sizeof *run.home);
    return true;
}

static struct range range_of(struct run run, size_t word)
{
    struct range range = {UINT64_MAX, 0};
#pragma GCC unroll 4
    for (size_t i = 0; i < run.count; i++) {
        range.low = MINIMUM(range.low, run.from[i * run.width + word]);
        range.high = MAXIMUM(range.high, run.from[i * run.width + word]);
    }
    return range;
}

static int bit_length(uint64_t number)
{
    return 64 - __builtin_clzll(number);
}

/* At most 2^bits bins over a range of more than one value. */
static struct radix fit_radix(struct range range, size_t word, int bits)
{
    int shift = MAXIMUM(bit_length(range.high - range.low) - bits, 0);
    return (struct radix){word, ((range.high - range.low) >> shift) + 1, range.low, shift};
}

ALWAYS_INLINE size_t bin_of(size_t width, struct radix radix, const uint64_t *items, size_t i)
{
    return (items[i * width + (width == 2 ? radix.word : 0)] - radix.low) >> radix.shift;
}

ALWAYS_INLINE void deal_items(size_t width, struct run run, struct radix radix, uint32_t *places)
{
    memset(places, 0, radix.bins * sizeof *places);
#pragma GCC unroll 4
    for (size_t i = 0; i < run.count; i++)
        places[bin_of(width, radix, run.from, i)]++;
    uint32_t total = 0;
#pragma GCC unroll 4
    for (size_t bin = 0; bin < radix.bins; bin++) {
        uint32_t size = places[bin];
        places[bin] = total;
        total += size;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < run.count; i++)
        put(width, run.spare, places[bin_of(width, radix, run.from, i)]++, get(width, run.from, i));
}

/* Not inlined, so that recursion does not pile up tables on the stack. */
__attribute__((noinline)) static void deal_into_bins(struct run run, struct radix radix)
{
    uint32_t places[1 << BIN_BITS];
    BY_WIDTH(deal_items, run.width, run, radix, places);
}

/* Sorts fewer than 2^32 items on this thread. */
static void sort_bucket(struct run run)
{
    if (run.count <= FEW) {
        insertion_sort(run);
        return;
    }
    if (finish_if_sorted(run))
        return;
    struct range keys = range_of(run, 0);
    size_t word = keys.low == keys.high;
    int bits = run.count > CACHED ? COARSE_BITS : MINIMUM(bit_length(run.count) + 1, BIN_BITS);
    struct radix radix = fit_radix(word ? range_of(run, word) : keys, word, bits);
    deal_into_bins(run, radix);
    run = dealt(run);

    /* Crowded bins are sorted in their turn, and the stretches between them by insertion. */
    size_t done = 0;
    for (size_t start = 0; start + FEW < run.count;) {
        size_t bin = bin_of(run.width, radix, run.from, start), end = start + FEW;
        if (bin_of(run.width, radix, run.from, end) == bin) {
            while (start > done && bin_of(run.width, radix, run.from, start - 1) == bin)
                start--;
            while (end < run.count && bin_of(run.width, radix, run.from, end) == bin)
                end++;
            insertion_sort(part_of(run, done, start));
            sort_bucket(part_of(run, start, end));
            done = end;
        }
        start = end;
    }
    insertion_sort(part_of(run, done, run.count));
}

/* One thread's slice of a large run. */
struct share {
    struct run run;
    struct range range;
    size_t *cell_sizes;
    size_t places[2 * BUCKETS + 2];
};

/* A large run on its way into buckets. A bucket is a stretch of the radix's bins, called cells
 * here, so that buckets come out even however skewed the keys are. */
struct partition {
    struct run run;
    struct share *shares;
    unsigned jobs;
    struct radix radix;
    uint16_t *bucket_of_cell;
    size_t bucket_count, starts[2 * BUCKETS + 3];
    atomic_size_t next_bucket;
};

static void measure_share(void *context, size_t index)
{
    struct partition *partition = context;
    partition->shares[index].range = range_of(partition->shares[index].run, partition->radix.word);
}

static struct range measure_shares(struct partition *partition, size_t word)
{
    partition->radix.word = word;
    parallel_for(partition->jobs, partition->jobs, measure_share, partition);
    struct range range = partition->shares[0].range;
    for (unsigned i = 1; i < partition->jobs; i++) {
        range.low = MINIMUM(range.low, partition->shares[i].range.low);
        range.high = MAXIMUM(range.high, partition->shares[i].range.high);
    }
    return range;
}

ALWAYS_INLINE void count_cells(size_t width, struct run run, struct radix radix, size_t *sizes)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < run.count; i++)
        sizes[bin_of(width, radix, run.from, i)]++;
}

static void count_share(void *context, size_t index)
{
    struct partition *partition = context;
    struct share *share = &partition->shares[index];
    share->cell_sizes = allocate_zeroed(partition->radix.bins, sizeof *share->cell_sizes);
    BY_WIDTH(count_cells, share->run.width, share->run, partition->radix, share->cell_sizes);
}

/* Groups cells into buckets, and gives each share its place in each bucket. */
static void plan_buckets(struct partition *partition)
{
    size_t target = MAXIMUM(partition->run.count / BUCKETS + 1, BUCKET_ITEMS);
    size_t bucket = 0, load = 0, place = 0;
    for (size_t cell = 0; cell < partition->radix.bins; cell++) {
        size_t size = 0;
        for (unsigned i = 0; i < partition->jobs; i++)
            size += partition->shares[i].cell_sizes[cell];
        if (load && size && load + size > target) {
            bucket++;
            load = 0;
        }
        load += size;
        partition->bucket_of_cell[cell] = (uint16_t)bucket;
        for (unsigned i = 0; size && i < partition->jobs; i++)
            partition->shares[i].places[bucket] += partition->shares[i].cell_sizes[cell];
    }
    partition->bucket_count = bucket + 1;
    for (bucket = 0; bucket < partition->bucket_count; bucket++) {
        for (unsigned i = 0; i < partition->jobs; i++) {
            size_t size = partition->shares[i].places[bucket];
            partition->shares[i].places[bucket] = place;
            place += size;
        }
        partition->starts[bucket + 1] = place;
    }
}

ALWAYS_INLINE void deal_into_buckets(size_t width, const struct partition *partition,
                                     struct run run, size_t *places)
{
    const struct radix radix = partition->radix;
    const uint16_t *bucket_of_cell = partition->bucket_of_cell;
    uint64_t *to = partition->run.spare;
#pragma GCC unroll 4
    for (size_t i = 0; i < run.count; i++) {
        size_t place = places[bucket_of_cell[bin_of(width, radix, run.from, i)]]++;
        put(width, to, place, get(width, run.from, i));
        __builtin_prefetch(to + place * width + 8, 1);
    }
}

static void deal_share(void *context, size_t index)
{
    struct partition *partition = context;
    struct share *share = &partition->shares[index];
    free(share->cell_sizes);
    BY_WIDTH(deal_into_buckets, share->run.width, partition, share->run, share->places);
}

static struct run bucket_at(const struct partition *partition, size_t index)
{
    return part_of(dealt(partition->run), partition->starts[index], partition->starts[index + 1]);
}

/* Whether a bucket would keep one thread busy long after the others had finished. */
static bool is_oversized(const struct partition *partition, struct run bucket)
{
    size_t fair = partition->run.count / 4 / partition->jobs;
    return bucket.count > MINIMUM(MAXIMUM(fair, LARGE), UINT32_MAX);
}

static void sort_buckets(void *context, size_t job)
{
    (void)job;
    struct partition *partition = context;
    uint64_t *cached = allocate(CACHED * partition->run.width, sizeof *cached);
    for (size_t i; (i = atomic_fetch_add(&partition->next_bucket, 1)) < partition->bucket_count;) {
        struct run bucket = bucket_at(partition, i);
        if (bucket.count <= CACHED)
            bucket.spare = cached;
        if (!is_oversized(partition, bucket))
            sort_bucket(bucket);
    }
    free(cached);
}

static void sort_large(struct run run, unsigned jobs)
{
    if (finish_if_sorted(run))
        return;
    jobs = (unsigned)MAXIMUM(MINIMUM(jobs, run.count / CACHED), 1);
    struct partition *partition = allocate_zeroed(1, sizeof *partition);
    partition->run = run;
    partition->jobs = jobs;
    partition->shares = allocate_zeroed(jobs, sizeof *partition->shares);
    for (size_t i = 0; i < jobs; i++)
        partition->shares[i].run = part_of(run, run.count * i / jobs, run.count * (i + 1) / jobs);

    struct range keys = measure_shares(partition, 0);
    size_t word = keys.low == keys.high;
    partition->radix = fit_radix(word ? measure_shares(partition, word) : keys, word,
                                 MINIMUM(bit_length(run.count) - 4, CELL_BITS));
    partition->bucket_of_cell = allocate(partition->radix.bins, sizeof(uint16_t));
    parallel_for(jobs, jobs, count_share, partition);
    plan_buckets(partition);
    parallel_for(jobs, jobs, deal_share, partition);
    free(partition->bucket_of_cell);
    free(partition->shares);

    parallel_for(jobs, jobs, sort_buckets, partition);
    for (size_t i = 0; i < partition->bucket_count; i++)
        if (is_oversized(partition, bucket_at(partition, i)))
            sort_large(bucket_at(partition, i), jobs);
    free(partition);
}

static void sort_items(uint64_t *items, size_t count, size_t width, unsigned jobs)
{
    uint64_t nearby[STACK_WORDS];
    bool small = count * width <= STACK_WORDS;
    uint64_t *spare = small ? nearby : allocate(count * width, sizeof *spare);
    struct run run = {items, spare, items, count, width};
    if (count < LARGE)
        sort_bucket(run);
    else
        sort_large(run, jobs);
    if (!small)
        free(spare);
}

void sort_keys(uint64_t *keys, size_t count, unsigned jobs)
{
    sort_items(keys, count, 1, jobs);
}

void sort_keyed(struct keyed *items, size_t count, unsigned jobs)
{
    sort_items((uint64_t *)items, count, 2, jobs);
}
