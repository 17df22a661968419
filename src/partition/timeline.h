/* Cuts along ordered keys, such as times, that never fall between two equal keys. */
#ifndef MLEVAL_PARTITION_TIMELINE_H
#define MLEVAL_PARTITION_TIMELINE_H

#include "base/error.h"
#include "partition/row_parts.h"

struct timeline {
    uint64_t *sorted;
    size_t rows;
};

/* From `start` up to `end`. */
struct time_span {
    size_t start, end;
};

/* The places in time order of the rows that one fold trains, validates and tests on. */
struct time_fold {
    struct time_span spans[ROLE_GAP];
};

/* The keys at which new pieces start, in rising order. There is one more piece than cuts. */
struct cuts {
    uint64_t *keys;
    size_t count;
};

struct timeline timeline_create(const uint64_t *keys, size_t rows, unsigned jobs);

/* Training rows come first and test rows last. At least `gap` rows are left out before each later
 * part, at the cost of the training part. */
bool timeline_holdout(const struct timeline *timeline, const struct shares *shares, uint64_t gap,
                      struct time_fold *fold, struct error *error);

/* As scikit-learn's TimeSeriesSplit, with each cut moved to the nearest change of time. At least
 * `gap` rows precede a test part unused, and a `window` above 0 bounds the training rows. */
bool timeline_folds(const struct timeline *timeline, size_t count, uint64_t gap, uint64_t window,
                    struct time_fold *folds, struct error *error);

/* Cuts wherever a span starts or ends, and rewrites the spans to count pieces instead of rows. */
struct cuts timeline_cut_folds(const struct timeline *timeline, struct time_fold *folds,
                               size_t count);

/* Cuts into at most `bins` pieces with nearly equal numbers of rows. */
struct cuts timeline_cut_evenly(const struct timeline *timeline, size_t bins);

/* How many of the sorted keys are at most `key`. */
static inline size_t count_up_to(const uint64_t *sorted, size_t count, uint64_t key)
{
    size_t below = 0;
    for (; count > 1; count -= count / 2)
        below += sorted[below + count / 2 - 1] <= key ? count / 2 : 0;
    return below + (count && sorted[below] <= key);
}

static inline uint32_t piece_of(struct cuts cuts, uint64_t key)
{
    return (uint32_t)count_up_to(cuts.keys, cuts.count, key);
}

#endif
