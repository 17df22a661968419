/* A radix sort from the most significant end, fitted at each level to the keys that it finds.
 * A large array is split in place until its buckets fit in cache, and threads share the buckets. */
#include "base/sort.h"

#include "base/buckets.h"
#include "base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { SAMPLE_STEP = 256, STACK_WORDS = 1024 };

struct bucket_queue {
    struct items items;
    struct buckets buckets;
    size_t oversized; /* a larger bucket would keep one thread busy long after the others */
    atomic_size_t next;
};

static void sort_large(struct items items, unsigned jobs, bool by_sample);

/* One item from each stretch, at a varying offset so as not to fall in with a pattern. */
static struct items take_sample(struct items items)
{
    size_t count = items.count / SAMPLE_STEP, size = items.width * sizeof *items.words;
    struct items sample = {allocate(count, size), count, items.width};
    for (size_t i = 0; i < count; i++) {
        size_t chosen = i * SAMPLE_STEP + (i * 0x9e3779b97f4a7c15 >> 56) % SAMPLE_STEP;
        BY_WIDTH(put, items.width, sample.words, i, get(items.width, items.words, chosen));
    }
    return sample;
}

static struct items bucket_at(const struct bucket_queue *queue, size_t i)
{
    return items_between(queue->items, queue->buckets.starts[i], queue->buckets.starts[i + 1]);
}

/* A sample can mislead. After a split that achieved little the next one looks at every item, which
 * is sure to narrow the range, so the time is never quadratic. */
static void split_again(const struct bucket_queue *queue, struct items bucket, unsigned jobs)
{
    sort_large(bucket, jobs, bucket.count < queue->items.count / 4 * 3);
}

static void sort_buckets(void *context, size_t job)
{
    (void)job;
    struct bucket_queue *queue = context;
    uint64_t *spare = allocate(CACHED_ITEMS * queue->items.width, sizeof *spare);
    for (size_t i; (i = atomic_fetch_add(&queue->next, 1)) < queue->buckets.count;) {
        struct items bucket = bucket_at(queue, i);
        if (bucket.count <= CACHED_ITEMS)
            sort_cached(bucket, spare);
        else if (bucket.count <= queue->oversized)
            split_again(queue, bucket, 1);
    }
    free(spare);
}

static void sort_large(struct items items, unsigned jobs, bool by_sample)
{
    if (is_sorted(items))
        return;
    jobs = (unsigned)MAXIMUM(MINIMUM(jobs, items.count / CACHED_ITEMS), 1);
    struct items sample = by_sample ? take_sample(items) : items;
    struct bucket_queue queue = {.items = items,
                                 .buckets = split_into_buckets(items, sample, jobs),
                                 .oversized = MAXIMUM(items.count / 4 / jobs, CACHED_ITEMS)};
    if (by_sample)
        free(sample.words);
    parallel_for(jobs, jobs, sort_buckets, &queue);
    for (size_t i = 0; i < queue.buckets.count; i++)
        if (bucket_at(&queue, i).count > queue.oversized)
            split_again(&queue, bucket_at(&queue, i), jobs);
    free(queue.buckets.starts);
}

static void sort_items(struct items items, unsigned jobs)
{
    if (items.count > CACHED_ITEMS) {
        sort_large(items, jobs, true);
    } else if (items.count * items.width > STACK_WORDS) {
        uint64_t *spare = allocate(items.count * items.width, sizeof *spare);
        sort_cached(items, spare);
        free(spare);
    } else {
        uint64_t spare[STACK_WORDS];
        sort_cached(items, spare);
    }
}

void sort_keys(uint64_t *keys, size_t count, unsigned jobs)
{
    sort_items((struct items){keys, count, 1}, jobs);
}

void sort_keyed(struct keyed *items, size_t count, unsigned jobs)
{
    sort_items((struct items){(uint64_t *)items, count, 2}, jobs);
}
