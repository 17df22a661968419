/* The first step in sorting a large array: grouping its items in place by ranges of their keys. */
#ifndef MLEVAL_BASE_BUCKETS_H
#define MLEVAL_BASE_BUCKETS_H

#include "base/radix.h"

/* Bucket i is the items from starts[i] up to starts[i + 1]. The caller frees `starts`. */
struct buckets {
    size_t count, *starts;
};

/* Moves the items, which must not all be equal, so that each bucket precedes the next. The buckets
 * are planned to be even on the sample, which may be the items themselves. */
struct buckets split_into_buckets(struct items items, struct items sample, unsigned jobs);

#endif
