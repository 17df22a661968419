/* The sections of a report, in order, each with the parts whose rows it covers. */
#ifndef MLEVAL_EVAL_SLICES_H
#define MLEVAL_EVAL_SLICES_H

#include "base/arena.h"
#include "eval/parts.h"

enum slice_kind { POOLED_SLICE, FOLD_SLICE, MEAN_SLICE, SD_SLICE };

struct slice {
    enum slice_kind kind;
    struct part_list parts; /* none for a mean or a deviation */
};

/* Each group has its folds, their mean and deviation if there are folds, and then its pooled rows.
 * The whole input comes last, as one more group. */
struct slices {
    struct slice *list;
    size_t count, capacity;
    size_t first_of_whole;
    struct key *keys; /* `key_count` for each slice */
    size_t key_count, key_capacity;
    struct arena texts;
    uint32_t *by_group, *by_fold; /* the parts, in the two orders that the lists borrow */
};

/* Every part, in the order of its keys' texts. The caller frees. */
uint32_t *parts_in_order(const struct parts *parts, unsigned jobs);

struct slices slices_of(const struct parts *parts, unsigned jobs);

static inline const struct key *slice_keys(const struct slices *slices, size_t slice)
{
    return slices->keys + slice * slices->key_count;
}

/* Runs the task for each slice that has parts, with the jobs that it may use itself. */
void slices_for_each(const struct slices *slices, unsigned jobs,
                     void (*task)(void *context, size_t slice, unsigned jobs), void *context);

void slices_free(struct slices *slices);

#endif
