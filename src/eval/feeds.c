#include "eval/feeds.h"

#include "base/cpu.h"
#include "input/columns.h"

#include <math.h>
#include <stdlib.h>

enum { LOOKAHEAD = 32 };

static void check_weights(struct batch *batch, size_t column, const double *weights)
{
    for (size_t row = 0; row < batch->count; row++)
        if (UNLIKELY(weights[row] < 0)) {
            struct text value = batch_value(batch, row, column);
            batch_reject(batch, row, column, "\"%.*s\" is negative, but a weight is 0 or more",
                         TEXT_SHOWN(value));
        }
}

static bool decode(const struct feed *feed, struct batch *batch, void *items)
{
    if (feed->labels)
        return batch_labels(batch, feed->column, feed->labels, items);
    bool any_missing = batch_numbers(batch, feed->column, items);
    if (feed->is_weight)
        check_weights(batch, feed->column, items);
    return any_missing;
}

ALWAYS_INLINE void gather(const char *stored, size_t size, const uint32_t *partners, size_t count,
                          char *restrict items)
{
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(stored + partners[MINIMUM(i + LOOKAHEAD, count - 1)] * size);
        memcpy(items + i * size, stored + partners[i] * size, size);
    }
}

bool feed_fetch(const struct feed *feed, struct batch *batch, const uint32_t *partners, void *items)
{
    if (!feed->from_truth)
        return decode(feed, batch, items);
    if (feed->labels)
        gather(feed->stored.items, sizeof(uint32_t), partners, batch->count, items);
    else
        gather(feed->stored.items, sizeof(double), partners, batch->count, items);
    return feed->stored_missing;
}

void feed_mark_missing(const struct feed *feed, const void *items, size_t count, bool *dropped)
{
    for (size_t i = 0; i < count; i++)
        dropped[i] |= feed->labels ? ((const uint32_t *)items)[i] == MISSING_LABEL
                                   : isnan(((const double *)items)[i]) != 0;
}

struct loading {
    struct feed *feeds;
    size_t count, id_column;
    struct pairing *pairing;
};

struct loaded {
    struct batch_ids ids;
    double *room; /* `stride` numbers' worth for each feed */
    size_t capacity, stride;
    bool any_missing;
};

static void decode_truth(void *context, struct batch *batch, void *scratch)
{
    const struct loading *loading = context;
    struct loaded *loaded = scratch;
    loaded->stride = batch->count;
    loaded->any_missing = false;
    RESERVE(loaded->room, loaded->capacity, loading->count * loaded->stride);
    for (size_t i = 0; i < loading->count; i++)
        if (loading->feeds[i].from_truth)
            loaded->any_missing |=
                decode(&loading->feeds[i], batch, loaded->room + i * loaded->stride);
    pairing_prepare(loading->pairing, batch, loading->id_column, &loaded->ids);
}

static bool keep_truth(void *context, struct batch *batch, void *scratch, struct error *error)
{
    (void)error;
    const struct loading *loading = context;
    const struct loaded *loaded = scratch;
    pairing_add(loading->pairing, batch, loading->id_column, &loaded->ids);
    for (size_t i = 0; i < loading->count; i++) {
        struct feed *feed = &loading->feeds[i];
        if (!feed->from_truth)
            continue;
        feed->stored.item_size = feed_item_size(feed);
        feed->stored_missing |= loaded->any_missing;
        pile_add(&feed->stored, loaded->room + i * loaded->stride, NULL, batch->count);
    }
    return true;
}

static void release_truth(void *scratch)
{
    struct loaded *loaded = scratch;
    batch_ids_free(&loaded->ids);
    free(loaded->room);
}

bool feeds_load_truth(struct feed *feeds, size_t count, struct table *truth, size_t id_column,
                      struct pairing *pairing, struct error *error)
{
    struct loading loading = {feeds, count, id_column, pairing};
    struct consumer consumer = {&loading, sizeof(struct loaded), decode_truth, keep_truth,
                                release_truth};
    /* The first rows have the shortest ids, so the guess errs on the high side. */
    pairing_expect(pairing, table_expected_rows(truth) / 4 * 3);
    if (!table_read(truth, &consumer, error))
        return false;
    pairing_start(pairing);
    return true;
}
