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

/* `errors` has room for the rows. */
static struct observations observations_of(const struct sketch *sketch, const struct rows *rows,
                                           uint32_t layer, double *errors)
{
    struct observations seen = {errors,
                                rows->weights,
                                rows->places,
                                rows->count,
                                1,
                                sketch->layers > 1 ? layer : rows->positive};
    for (size_t i = 0; !rows->scores && i < rows->count; i++)
        errors[i] = fabs(rows->predicted[i] - rows->actual[i]);
    if (rows->scores) {
        seen.stride = rows->width;
        seen.values = rows->scores + (rows->width > 1 ? seen.one_side : 0);
    }
    return seen;
}

static void add_by_part(struct sketch *sketch, const uint32_t *parts, uint32_t layer,
                        struct observations seen)
{
    for (size_t i = 0; i < seen.count; i++)
        __builtin_prefetch(sketch_histogram(sketch, parts[i], layer));
    for (size_t i = 0; i < seen.count; i++) {
        size_t later = MINIMUM(i + ADDITIONS_AHEAD, seen.count - 1);
        histogram_expect(&sketch->histograms[parts[later] * sketch->layers + layer],
                         seen.values[later * seen.stride]);
        struct band band = {.low = seen.values[i * seen.stride]};
        double weight = seen.weights ? seen.weights[i] : 1;
        band.weights[seen.sides && seen.sides[i] == seen.one_side] = weight;
        if (weight > 0)
            histogram_add(&sketch->histograms[parts[i] * sketch->layers + layer], band);
    }
}

void sketch_add_rows(struct sketch *sketch, const struct rows *rows)
{
    double errors[CHUNK];
    for (size_t from = 0; from < rows->count; from += CHUNK) {
        struct rows chunk = rows_slice(rows, from, MINIMUM(CHUNK, rows->count - from));
        for (uint32_t layer = 0; layer < sketch->layers; layer++) {
            struct observations seen = observations_of(sketch, &chunk, layer, errors);
            if (chunk.parts)
                add_by_part(sketch, chunk.parts, layer, seen);
            else
                histogram_observe(sketch_histogram(sketch, 0, layer), seen);
        }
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
        for (size_t bin = 0; bin < own->count; bin++) {
            if (bin + ADDITIONS_AHEAD < own->count)
                histogram_expect(&pool, histogram_band(own, bin + ADDITIONS_AHEAD).low);
            histogram_add(&pool, histogram_band(own, bin));
        }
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
