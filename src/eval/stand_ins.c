#include "eval/stand_ins.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NUMBERS = 1 << 16, LEAST_OF_A_KIND = 8, LEVELS = 4 };

struct kinds {
    const struct rows *rows, *const *models;
    size_t model_count, levels;
    double mean_actual, mean_stake;
};

/* How much a row may matter. */
static double stake_of(const struct kinds *kinds, size_t row)
{
    const struct rows *rows = kinds->rows;
    double size = rows->actual ? fabs(rows->actual[row] - kinds->mean_actual) : 1;
    for (size_t model = 0; rows->actual && model < kinds->model_count; model++)
        size += fabs(kinds->models[model]->predicted[row] - rows->actual[row]);
    return rows->weights ? rows->weights[row] * size : size;
}

static struct kinds kinds_of(const struct rows *rows, const struct rows *const *models,
                             size_t model_count)
{
    struct kinds kinds = {rows, models, model_count, .levels = 1};
    if (!model_count || !(rows->actual || rows->weights))
        return kinds;
    kinds.levels = LEVELS;
    for (size_t i = 0; rows->actual && i < rows->count; i++)
        kinds.mean_actual += rows->actual[i];
    kinds.mean_actual /= (double)rows->count;
    for (size_t i = 0; i < rows->count; i++)
        kinds.mean_stake += stake_of(&kinds, i);
    kinds.mean_stake /= (double)rows->count;
    return kinds;
}

static size_t kind_of(const struct kinds *kinds, size_t row)
{
    size_t class = kinds->rows->places ? kinds->rows->places[row] : 0;
    if (kinds->levels == 1)
        return class;
    double stake = stake_of(kinds, row), mean = kinds->mean_stake;
    return class * LEVELS + (stake > 2 * mean) + (stake > 16 * mean) + (stake > 256 * mean);
}

/* Knuth's selection sampling within each kind; a rare kind keeps all its rows. */
struct stand_ins draw_stand_ins(const struct rows *rows, const struct rows *const *models,
                                size_t model_count, uint64_t seed)
{
    struct kinds kinds = kinds_of(rows, models, model_count);
    size_t count = (rows->places ? place_count(rows->width) : 1) * kinds.levels;
    size_t width = MAXIMUM(rows->width, 1);
    size_t quota = rows->count * width <= MOST_NUMBERS
                       ? rows->count
                       : MAXIMUM(MOST_NUMBERS / width / count, LEAST_OF_A_KIND);
    struct kind {
        size_t rows, passed, taken;
    } *tallies = allocate_zeroed(count, sizeof *tallies);
    for (size_t i = 0; i < rows->count; i++)
        tallies[kind_of(&kinds, i)].rows++;
    size_t room = MINIMUM(quota * count, rows->count);
    struct stand_ins drawn = {allocate(room, sizeof(size_t)), allocate(room, sizeof(double)), 0};
    struct random random = random_start(seed, UINT64_MAX);
    for (size_t i = 0; i < rows->count; i++) {
        struct kind *own = &tallies[kind_of(&kinds, i)];
        if (random_below(&random, own->rows - own->passed++) >= quota - own->taken)
            continue;
        own->taken++;
        drawn.rows[drawn.count] = i;
        drawn.sizes[drawn.count++] = (double)own->rows / (double)MINIMUM(quota, own->rows);
    }
    free(tallies);
    return drawn;
}
