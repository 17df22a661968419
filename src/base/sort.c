#include "base/sort.h"

#include <stdlib.h>

static int compare_keys(const void *left, const void *right)
{
    const uint64_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

static int compare_keyed(const void *left, const void *right)
{
    const struct keyed *a = left, *b = right;
    return a->key == b->key ? compare_keys(&a->index, &b->index) : compare_keys(&a->key, &b->key);
}

void sort_keys(uint64_t *keys, size_t count, unsigned jobs)
{
    (void)jobs;
    if (count)
        qsort(keys, count, sizeof *keys, compare_keys);
}

void sort_keyed(struct keyed *items, size_t count, unsigned jobs)
{
    (void)jobs;
    if (count)
        qsort(items, count, sizeof *items, compare_keyed);
}
