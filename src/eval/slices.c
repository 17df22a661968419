#include "eval/slices.h"

#include "base/parallel.h"
#include "base/sort.h"

#include <stdlib.h>

enum { LOOKAHEAD = 12 };

/* Reorders the parts by one key, keeping the order of those that share it. */
static void sort_by_key(const struct parts *parts, size_t key, uint32_t *order, size_t count,
                        unsigned jobs)
{
    size_t values = labels_count(parts->values[key]);
    uint32_t *ids = labels_in_order(parts->values[key], jobs);
    if (!parts->tuples) {
        memcpy(order, ids, count * sizeof *order);
        free(ids);
        return;
    }
    uint32_t *ranks = allocate(values, sizeof *ranks);
    for (uint32_t rank = 0; rank < values; rank++)
        ranks[ids[rank]] = rank;
    struct keyed *items = allocate(count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = parts_id(parts, order[i], key);
        uint64_t rank = id == MISSING_LABEL ? values : ranks[id];
        items[i] = (struct keyed){rank << 32 | i, {order[i]}};
    }
    sort_keyed(items, count, jobs);
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)items[i].index;
    free(items);
    free(ranks);
    free(ids);
}

/* The leading parts that agree with the first in the keys from `first` up to `end`. */
static struct part_list take_run(const struct parts *parts, struct part_list *rest, size_t first,
                                 size_t end)
{
    struct part_list run = {rest->parts, 1};
    for (; run.count < rest->count; run.count++) {
        size_t key = first;
        while (key < end &&
               parts_id(parts, run.parts[run.count], key) == parts_id(parts, run.parts[0], key))
            key++;
        if (key < end)
            break;
    }
    *rest = (struct part_list){rest->parts + run.count, rest->count - run.count};
    return run;
}

/* The copies lie in the order in which they are written, which a million groups will notice. */
static struct key key_of(struct slices *slices, const struct parts *parts, uint32_t part,
                         size_t key)
{
    struct text text = labels_texts(parts->values[key])[parts_id(parts, part, key)];
    return text.length ? text_key(arena_copy(&slices->texts, text))
                       : (struct key){.kind = KEY_MISSING};
}

struct group {
    struct part_list by_fold, pooled;
    bool is_whole;
};

static void add_slice(struct slices *slices, const struct parts *parts, const struct group *group,
                      struct slice slice)
{
    static const enum key_kind fold_keys[] = {
        [POOLED_SLICE] = KEY_ALL, [MEAN_SLICE] = KEY_MEAN, [SD_SLICE] = KEY_SD};
    RESERVE(slices->list, slices->capacity, slices->count + 1);
    RESERVE(slices->keys, slices->key_capacity, (slices->count + 1) * parts->key_count);
    struct key *keys = slices->keys + slices->count * parts->key_count;
    size_t fold = parts->key_count - parts->has_folds;
    for (size_t key = 0; key < fold; key++)
        keys[key] = group->is_whole ? (struct key){.kind = KEY_ALL}
                                    : key_of(slices, parts, group->pooled.parts[0], key);
    if (parts->has_folds)
        keys[fold] = slice.kind == FOLD_SLICE ? key_of(slices, parts, slice.parts.parts[0], fold)
                                              : (struct key){.kind = fold_keys[slice.kind]};
    slices->list[slices->count++] = slice;
}

/* A fold whose rows were all skipped is no fold, like the rows that no fold tests. */
static bool has_rows(const struct parts *parts, struct part_list list)
{
    for (size_t i = 0; parts->gaps && i < list.count; i++)
        if (list.parts[i] < parts->gap_count && parts->gaps[list.parts[i]].has_rows)
            return true;
    return !parts->gaps;
}

static void add_group(struct slices *slices, const struct parts *parts, struct group group)
{
    if (parts->has_folds) {
        for (struct part_list rest = group.by_fold; rest.count;) {
            struct part_list fold = take_run(parts, &rest, parts->key_count - 1, parts->key_count);
            if (has_rows(parts, fold))
                add_slice(slices, parts, &group, (struct slice){FOLD_SLICE, fold});
        }
        add_slice(slices, parts, &group, (struct slice){.kind = MEAN_SLICE});
        add_slice(slices, parts, &group, (struct slice){.kind = SD_SLICE});
    }
    add_slice(slices, parts, &group, (struct slice){POOLED_SLICE, group.pooled});
}

uint32_t *parts_in_order(const struct parts *parts, unsigned jobs)
{
    size_t count = parts_count(parts);
    uint32_t *order = allocate(count, sizeof *order);
    for (uint32_t part = 0; part < count; part++)
        order[part] = part;
    for (size_t key = parts->key_count; key--;)
        sort_by_key(parts, key, order, count, jobs);
    return order;
}

/* Sorted, the parts lie all over memory. First a text's place is fetched, and later the text. */
static void fetch_keys(const struct parts *parts, struct part_list rest)
{
    if (parts->tuples || rest.count <= 2 * LOOKAHEAD)
        return;
    const struct text *texts = labels_texts(parts->values[0]);
    __builtin_prefetch(&texts[rest.parts[2 * LOOKAHEAD]]);
    __builtin_prefetch(texts[rest.parts[LOOKAHEAD]].data);
}

struct slices slices_of(const struct parts *parts, unsigned jobs)
{
    size_t count = parts_count(parts), group_keys = parts->key_count - parts->has_folds;
    struct slices slices = {.key_count = parts->key_count};
    slices.by_group = parts_in_order(parts, jobs);
    if (parts->has_folds) {
        slices.by_fold = duplicate(slices.by_group, count, sizeof *slices.by_fold);
        sort_by_key(parts, group_keys, slices.by_fold, count, jobs);
    }
    RESERVE(slices.list, slices.capacity, count + 1);
    RESERVE(slices.keys, slices.key_capacity, (count + 1) * parts->key_count);
    struct part_list all = {slices.by_group, count};
    for (struct part_list rest = all; group_keys && rest.count;) {
        fetch_keys(parts, rest);
        struct part_list group = take_run(parts, &rest, 0, group_keys);
        add_group(&slices, parts, (struct group){group, group, false});
    }
    slices.first_of_whole = slices.count;
    add_group(&slices, parts, (struct group){{slices.by_fold, count}, all, true});
    return slices;
}

struct loop {
    const struct slices *slices;
    size_t count, step;
    void (*task)(void *context, size_t slice, unsigned jobs);
    void *context;
};

static void run_slices(const struct loop *loop, size_t first, size_t end, unsigned jobs)
{
    for (size_t slice = first; slice < end; slice++)
        if (loop->slices->list[slice].kind < MEAN_SLICE)
            loop->task(loop->context, slice, jobs);
}

static void run_step(void *context, size_t step)
{
    const struct loop *loop = context;
    run_slices(loop, step * loop->step, MINIMUM((step + 1) * loop->step, loop->count), 1);
}

/* Many slices share the threads among them; a few, and the whole input, take all in turn. */
void slices_for_each(const struct slices *slices, unsigned jobs,
                     void (*task)(void *context, size_t slice, unsigned jobs), void *context)
{
    size_t many = slices->count > 16 * jobs ? slices->count - 1 : 0;
    struct loop loop = {slices, many, many / (64 * jobs) + 1, task, context};
    parallel_for(jobs, (many + loop.step - 1) / loop.step, run_step, &loop);
    run_slices(&loop, many, slices->count, jobs);
}

void slices_free(struct slices *slices)
{
    free(slices->list);
    free(slices->keys);
    arena_free(&slices->texts);
    free(slices->by_group);
    free(slices->by_fold);
}
