#include "summary/sketch.h"

#include "base/memory.h"

#include <stdlib.h>

enum { CHUNK = 512, LAYER_FLOOR = 1024 };

struct sketch sketch_create(size_t bins, size_t layers)
{
    return (struct sketch){MAXIMUM(bins / layers, MINIMUM(bins, LAYER_FLOOR)), .layers = layers};
}

struct histogram *sketch_histogram(struct sketch *sketch, uint32_t part, size_t layer)
{
    size_t needed = ((size_t)part + 1) * sketch->layers;
    RESERVE(sketch->histograms, sketch->capacity, needed);
    while (sketch->count < needed)
        sketch->histograms[sketch->count++] = (struct histogram){.limit = sketch->limit};
    return &sketch->histograms[part * sketch->layers + layer];
}

static void add_to_part(struct sketch *sketch, uint32_t part, const struct rows *rows, size_t from,
                        size_t count)
{
    double errors[CHUNK];
    struct observations seen = {errors, rows->weights ? rows->weights + from : NULL, .count = count,
                                .stride = 1};
    for (size_t i = 0; !rows->scores && i < count; i++)
        errors[i] = fabs(rows->predicted[from + i] - rows->actual[from + i]);
    for (uint32_t layer = 0; layer < sketch->layers; layer++) {
        if (rows->scores) {
            seen.one_side = sketch->layers > 1 ? layer : rows->positive;
            seen.sides = rows->places + from;
            seen.stride = rows->width;
            seen.values = rows->scores + from * rows->width + (rows->width > 1 ? seen.one_side : 0);
        }
        histogram_observe(sketch_histogram(sketch, part, layer), seen);
    }
}

void sketch_add_rows(struct sketch *sketch, const struct rows *rows)
{
    for (size_t from = 0, count; from < rows->count; from += count) {
        size_t most = MINIMUM(CHUNK, rows->count - from);
        count = rows->parts ? 1 : most;
        while (count < most && rows->parts[from + count] == rows->parts[from])
            count++;
        add_to_part(sketch, rows->parts ? rows->parts[from] : 0, rows, from, count);
    }
}

void sketch_settle(struct sketch *sketch, size_t part_count)
{
    if (part_count)
        sketch_histogram(sketch, (uint32_t)part_count - 1, 0);
    for (size_t i = 0; i < sketch->count; i++)
        histogram_settle(&sketch->histograms[i]);
}

struct histogram sketch_pool(const struct sketch *sketch, struct part_list parts, size_t layer)
{
    struct histogram pool = {.limit = sketch->limit};
    for (size_t i = 0; i < parts.count; i++) {
        const struct histogram *own = &sketch->histograms[parts.parts[i] * sketch->layers + layer];
        if (parts.count == 1) {
            pool = *own;
            pool.bins = duplicate(own->bins, own->count, sizeof *own->bins);
            return pool;
        }
        for (size_t bin = 0; bin < own->count; bin++)
            histogram_add(&pool, histogram_band(own, bin));
    }
    histogram_settle(&pool);
    return pool;
}

void sketch_free(struct sketch *sketch)
{
    for (size_t i = 0; i < sketch->count; i++)
        free(sketch->histograms[i].bins);
    free(sketch->histograms);
}
