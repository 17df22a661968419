#include "stats/curve.h"

#include "base/memory.h"
#include "metrics/losses.h"
#include "stats/proportions.h"

#include <stdlib.h>

/* A band of scores holds at most this share of a side, and of the side's rows above it: the top of
 * the curve, where precision moves most, stays exact. */
enum { BANDS_TO_A_SIDE = 128, BANDS_TO_THE_TOP = 8, COST_OF_A_UNIT = 15 };

#define LUCK_OF_THE_PEAK 0.36

struct pooled_side {
    struct keyed *items; /* in rising order */
    size_t *units;       /* beside the items */
    size_t count;
};

struct pooled {
    struct pooled_side sides[2]; /* the negatives, and the positives */
    const struct parameters *parameters;
    struct targets targets;
    unsigned needs;
    double *sizes;
};

struct unit {
    size_t side;
    uint64_t key;
    double weight, squares;
};

struct units {
    struct unit *list;
    size_t count, capacity;
};

static void add_unit(struct units *units, struct unit unit)
{
    RESERVE(units->list, units->capacity, units->count + 1);
    units->list[units->count++] = unit;
}

static struct unit pool(const struct side *side, size_t from, size_t end)
{
    struct unit unit = {.weight = side->above ? 0 : (double)(end - from)};
    unit.squares = unit.weight;
    for (size_t i = from; side->above && i < end; i++) {
        unit.weight += side_weight(side, i);
        unit.squares += side_weight(side, i) * side_weight(side, i);
    }
    return unit;
}

static double effective_rows(const struct side *side)
{
    struct unit all = pool(side, 0, side->items.count);
    return effective_size(all.weight, all.squares);
}

static uint64_t lowest_key_of_band(const struct side *side, size_t left)
{
    size_t count = side->items.count;
    size_t width = MINIMUM(count / BANDS_TO_A_SIDE, (count - left) / BANDS_TO_THE_TOP) + 1;
    return left ? side_key(side, left - MINIMUM(width, left)) : 0;
}

/* From the highest scores down. Negatives with no positive among them are one unit, since no metric
 * tells them apart. */
static void cut_bands(const struct side *const sides[2], struct units *units)
{
    for (size_t left[2] = {sides[0]->items.count, sides[1]->items.count}; left[0] || left[1];) {
        uint64_t key =
            MAXIMUM(lowest_key_of_band(sides[0], left[0]), lowest_key_of_band(sides[1], left[1]));
        uint64_t next_positive = left[1] ? side_key(sides[1], left[1] - 1) : 0;
        key = key > next_positive ? next_positive + 1 : key;
        for (size_t side = 0; side < 2; side++) {
            size_t below = side_count_below(sides[side], key);
            struct unit unit = pool(sides[side], below, left[side]);
            if (unit.squares > 0)
                add_unit(units, (struct unit){side, key, unit.weight, unit.squares});
            left[side] = below;
        }
    }
}

/* Half a row of each side is imagined in the midst of the other, so that sides which happen to lie
 * apart are not taken for ones that always do. */
static void imagine_rows(const struct side *const sides[2], const double rows[2],
                         struct units *units)
{
    for (size_t side = 0; side < 2; side++) {
        const struct side *own = sides[side], *other = sides[!side];
        if (!own->items.count || !other->items.count)
            continue;
        double typical = own->weight / rows[side];
        add_unit(units, (struct unit){side, side_key(other, other->items.count / 2), typical / 2,
                                      typical * typical / 2});
    }
}

static struct pooled_side sorted_side(const struct units *units, size_t side)
{
    struct pooled_side own = {allocate(units->count, sizeof *own.items),
                              allocate(units->count, sizeof *own.units), 0};
    for (size_t i = 0; i < units->count; i++)
        if (units->list[i].side == side)
            own.items[own.count++] = (struct keyed){units->list[i].key, {i}};
    sort_keyed(own.items, own.count, 1);
    for (size_t i = 0; i < own.count; i++) {
        own.units[i] = own.items[i].index;
        own.items[i].number = units->list[own.units[i]].weight;
    }
    return own;
}

static struct side reweighed(const struct pooled_side *side, const double *multipliers)
{
    struct keyed *items = allocate(side->count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < side->count; i++) {
        items[count] = side->items[i];
        items[count].number *= multipliers[side->units[i]];
        count += items[count].number > 0;
    }
    return side_of((struct handful){items, count, true}, true);
}

static void measure_pooled(const void *context, const double *multipliers, double *values)
{
    const struct pooled *pooled = context;
    struct ranking ranking = {reweighed(&pooled->sides[1], multipliers),
                              reweighed(&pooled->sides[0], multipliers),
                              .parameters = pooled->parameters};
    ranking_measure(&ranking, curve_statistics, CURVE_STATISTICS, WALKED(pooled->needs), 1);
    for (size_t i = 0; i < pooled->targets.count; i++)
        values[i] = pooled->targets.list[i].choice->metric->of_ranking(&ranking).number;
    ranking_release(&ranking);
}

static void release_pooled(void *context)
{
    struct pooled *pooled = context;
    for (size_t side = 0; side < 2; side++) {
        free(pooled->sides[side].items);
        free(pooled->sides[side].units);
    }
    free(pooled->sizes);
    free(pooled);
}

struct population population_of_ranking(const struct ranking *ranking, struct targets targets,
                                        bool with_prior)
{
    const struct side *const sides[2] = {&ranking->negatives, &ranking->positives};
    struct units units = {0};
    cut_bands(sides, &units);
    size_t seen = units.count;
    double rows[2] = {effective_rows(sides[0]), effective_rows(sides[1])};
    if (with_prior)
        imagine_rows(sides, rows, &units);
    struct pooled *pooled = allocate(1, sizeof *pooled);
    *pooled = (struct pooled){{sorted_side(&units, 0), sorted_side(&units, 1)},
                              ranking->parameters,
                              targets,
                              .sizes = allocate(units.count, sizeof(double))};
    for (size_t i = 0; i < targets.count; i++)
        pooled->needs |= targets.list[i].choice->metric->needs;
    for (size_t i = 0; i < units.count; i++) {
        struct unit unit = units.list[i];
        double discount = with_prior && i < seen ? small_class_discount(rows[unit.side]) : 1;
        pooled->sizes[i] = effective_size(unit.weight, unit.squares) * discount;
    }
    free(units.list);
    return (struct population){pooled->sizes,
                               units.count,
                               units.count - seen,
                               targets.count,
                               (double)units.count * COST_OF_A_UNIT,
                               measure_pooled,
                               pooled,
                               .release = release_pooled};
}

struct area_support support_of_ranking(const struct ranking *ranking)
{
    double positives = effective_rows(&ranking->positives);
    double fewer = fmin(positives, effective_rows(&ranking->negatives));
    return (struct area_support){positives, fewer - 1, 0, effective_rows(&ranking->negatives)};
}

/* The best of many thresholds is lucky by more than resamples show, since they keep its luck. That
 * excess falls as the 2/3 power of the rows, or, if the peak is flat, stays about twice what they
 * show; both factors are from simulation. What is left is twice a share of rightly cut rows, less
 * 1. */
double least_rate_gap(const struct ranking *ranking, double gap, double resampled,
                      double confidence)
{
    double noise =
        1 / effective_rows(&ranking->positives) + 1 / effective_rows(&ranking->negatives);
    double by_chance_alone = sqrt(-noise * log((1 - confidence) / 4) / 2);
    if (gap <= by_chance_alone)
        return 0;
    double shown = gap - resampled - gap * noise / 2; /* less what the imagined rows take off */
    double share = (1 + gap - fmax(LUCK_OF_THE_PEAK * cbrt(noise * noise), 2 * shown)) / 2;
    return 2 * wilson_interval(fmax(share, 0), 4 / noise, confidence).low - 1;
}
