#include "eval/decoding.h"

#include "base/cpu.h"
#include "input/bounds.h"
#include "metrics/losses.h"

#include <stdlib.h>

struct decoding {
    const struct binding *binding;
    struct evaluation *evaluation;
    struct batch *batch;
    struct decoded *decoded;
    size_t stride; /* the batch's rows, before any is rejected */
    double *free_room;
    uint32_t *keys; /* a stride of ids for each key */
};

static void *take_room(struct decoding *decoding, size_t bytes_per_row)
{
    void *room = decoding->free_room;
    decoding->free_room += decoding->stride * bytes_per_row / sizeof(double) + 1;
    return room;
}

static bool *dropped_rows(struct decoding *decoding)
{
    struct decoded *decoded = decoding->decoded;
    if (!decoded->dropped)
        decoded->dropped = memset(take_room(decoding, sizeof(bool)), 0, decoding->stride);
    return decoded->dropped;
}

static bool is_dropped(const struct decoded *decoded, size_t row)
{
    return decoded->dropped && decoded->dropped[row];
}

static void fetch_feeds(struct decoding *decoding)
{
    const struct binding *binding = decoding->binding;
    size_t key_count = decoding->evaluation->parts.key_count;
    struct batch *batch = decoding->batch;
    decoding->keys = take_room(decoding, key_count * sizeof *decoding->keys);
    for (size_t i = 0; i < binding->feed_count; i++) {
        const struct feed *feed = &binding->feeds[i];
        void *items = i < key_count ? decoding->keys + i * decoding->stride
                                    : take_room(decoding, feed_item_size(feed));
        if (i >= key_count)
            decoding->decoded->rows.vectors[binding->vectors[i - key_count]] = items;
        if (feed_fetch(feed, batch, decoding->decoded->ids.partners, items))
            feed_mark_missing(feed, items, batch->count, dropped_rows(decoding));
    }
}

/* The parts take the place of the first key's ids. */
static void number_parts(struct decoding *decoding)
{
    struct parts *parts = &decoding->evaluation->parts;
    struct batch *batch = decoding->batch;
    uint32_t *numbers = decoding->decoded->rows.parts = decoding->keys;
    if (!parts->tuples)
        return;
    size_t width = parts->key_count, count = batch->count;
    uint32_t *tuples = allocate(count * width + PADDING, sizeof *tuples);
    for (size_t key = 0; key < width; key++)
        for (size_t row = 0; row < count; row++)
            tuples[row * width + key] = decoding->keys[key * decoding->stride + row];
    labels_add_all(parts->tuples, (const char *)tuples, width * sizeof *tuples, count, numbers);
    free(tuples);
    for (size_t row = 0; row < count; row++)
        if (UNLIKELY(numbers[row] >= MAX_GROUPS))
            batch_reject(batch, row, NO_COLUMN, GROUP_LIMIT_MESSAGE);
}

static void find_places(struct decoding *decoding)
{
    struct evaluation *evaluation = decoding->evaluation;
    const struct rows *rows = &decoding->decoded->rows;
    struct batch *batch = decoding->batch;
    for (size_t row = 0, count = batch->count; row < count; row++) {
        uint32_t label = rows->actual_labels[row];
        rows->places[row] = is_dropped(decoding->decoded, row)
                                ? 0
                                : place_of_label(&evaluation->places, evaluation->labels, label);
        if (LIKELY(rows->places[row] != NO_CLASS))
            continue;
        struct error classes = {{0}};
        error_append_classes(&classes, &evaluation->places.classes);
        batch_reject(batch, row, NO_COLUMN, "the actual class \"%.*s\" has no score%s%s",
                     TEXT_SHOWN(labels_text(evaluation->labels, label)), classes.message,
                     decoding->binding->scores.vectors != NO_COLUMN ? "; name them with --labels"
                                                                    : "");
        return;
    }
}

VECTORISED(look_outside_unit_range, (const double *scores, size_t count, bool *found),
           (scores, count, found))
{
    int64_t outside = 0;
    for (size_t i = 0; i < count; i++)
        outside |= ((scores[i] < 0) | (scores[i] > 1)) ? -1 : 0;
    *found = outside;
}

static void check_range(struct decoding *decoding)
{
    const struct rows *rows = &decoding->decoded->rows;
    struct batch *batch = decoding->batch;
    bool any;
    look_outside_unit_range(rows->scores, batch->count * rows->width, &any);
    for (size_t cell = 0; any && cell < batch->count * rows->width; cell++) {
        double score = rows->scores[cell];
        if ((score < 0 || score > 1) && !is_dropped(decoding->decoded, cell / rows->width))
            batch_reject(batch, cell / rows->width,
                         column_of_place(&decoding->binding->scores, cell % rows->width),
                         "%.15g is not a probability between 0 and 1; other scores have only "
                         "metrics of ranking, such as -m %s",
                         score, rows->width > 1 ? "accuracy,roc_auc_ovr" : "roc_auc");
    }
}

static void check_sums(struct decoding *decoding)
{
    const struct rows *rows = &decoding->decoded->rows;
    for (size_t row = 0, width = rows->width; row < decoding->batch->count; row++) {
        const double *scores = rows->scores + row * width;
        double even = width % 2 ? scores[width - 1] : 0, odd = 0;
        for (size_t place = 1; place < width; place += 2) {
            even += scores[place - 1];
            odd += scores[place];
        }
        if (UNLIKELY(fabs(even + odd - 1) > SUM_TOLERANCE) && !is_dropped(decoding->decoded, row))
            batch_reject(decoding->batch, row, NO_COLUMN,
                         "the probabilities sum to %.6g, not to 1; is a class's column left out?",
                         even + odd);
    }
}

static void fetch_scores(struct decoding *decoding)
{
    struct rows *rows = &decoding->decoded->rows;
    struct batch *batch = decoding->batch;
    rows->scores = take_room(decoding, rows_item_size(rows, ROW_SCORES));
    rows->places = take_room(decoding, sizeof *rows->places);
    if (batch_scores(batch, &decoding->binding->scores, rows->width, rows->scores)) {
        bool *dropped = dropped_rows(decoding);
        for (size_t cell = 0; cell < batch->count * rows->width; cell++)
            if (isnan(rows->scores[cell]))
                dropped[cell / rows->width] = true;
    }
    find_places(decoding);
    if (!(decoding->evaluation->needs & (rows->width > 1 ? PROBABILITIES : ONLY_PROBABILITIES)))
        return;
    check_range(decoding);
    if (rows->width > 1)
        check_sums(decoding);
}

ALWAYS_INLINE void keep_items(char *items, size_t size, const bool *dropped, size_t count)
{
    for (size_t row = 0, kept = 0; row < count; kept += !dropped[row++])
        memmove(items + kept * size, items + row * size, size);
}

static void skip_dropped(struct decoding *decoding)
{
    struct decoded *decoded = decoding->decoded;
    struct rows *rows = &decoded->rows;
    decoded->skipped_parts = take_room(decoding, sizeof *decoded->skipped_parts);
    for (size_t row = 0; row < rows->count; row++)
        if (decoded->dropped[row])
            decoded->skipped_parts[decoded->skipped++] = rows->parts ? rows->parts[row] : 0;
    for (enum row_vector vector = 0; vector < ROW_VECTORS; vector++) {
        size_t size = rows_item_size(rows, vector), count = rows->vectors[vector] ? rows->count : 0;
        if (size == sizeof(uint32_t))
            keep_items(rows->vectors[vector], sizeof(uint32_t), decoded->dropped, count);
        else if (size == sizeof(double))
            keep_items(rows->vectors[vector], sizeof(double), decoded->dropped, count);
        else
            keep_items(rows->vectors[vector], size, decoded->dropped, count);
    }
    rows->count -= decoded->skipped;
}

void decode_batch(const struct binding *binding, struct evaluation *evaluation, struct batch *batch,
                  struct decoded *decoded)
{
    const struct score_places *places = &evaluation->places;
    /* No feed or score takes more than a double, and two more hold all else that a row has. */
    RESERVE(decoded->room, decoded->capacity,
            (batch->count + 2) * (binding->feed_count + places->width + 2));
    struct decoding decoding = {binding,      evaluation,    batch, decoded,
                                batch->count, decoded->room, NULL};
    decoded->rows = (struct rows){
        .first = batch->first_row, .width = places->width, .positive = places->positive};
    decoded->dropped = NULL;
    decoded->skipped = 0;
    if (binding->truth)
        pairing_find(&binding->pairing, batch, binding->id_column, &decoded->ids);
    fetch_feeds(&decoding);
    if (places->width)
        fetch_scores(&decoding);
    if (evaluation->parts.key_count)
        number_parts(&decoding);
    decoded->rows.count = batch->count;
    if (decoded->dropped)
        skip_dropped(&decoding);
}

void decoded_free(struct decoded *decoded)
{
    batch_ids_free(&decoded->ids);
    free(decoded->room);
}
