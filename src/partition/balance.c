/* A local search. It starts from a random draw, so that the seed matters and no kind of group
 * favours one part, and then moves and swaps groups for as long as that helps. Where balance is
 * hard to find, it starts again, now and then by placing the largest groups first. */
#include "partition/balance.h"

#include "base/sort.h"
#include "partition/scales.h"

#include <math.h>
#include <stdlib.h>

/* Effort is counted in work, not time, so that results do not depend on the machine. */
enum {
    WORK_PER_START = 4 << 20,
    WORK_FOR_STARTS = 8 << 20,
    WORK_PER_SWEEP = 32 << 20,
    MOST_STARTS = 64,
    FEWEST_PARTS_TRIED = 8,
    SWAP_REACH = 48,
    SWEPT_PER_CELL = 256,
};

/* Gains below this may be rounding errors. */
#define LEAST_GAIN 1e-6
/* Within this fraction of every share, another start is not worth its time. */
#define GOOD_ENOUGH 1e-3

struct search {
    struct scales scales;
    struct random *random;
    const uint64_t *sizes;
    size_t groups, parts_tried, closely_swept;
    uint32_t *by_size; /* largest first, and equal sizes in random order */
};

static void order_by_size(struct search *search, const uint32_t *shuffled)
{
    uint64_t *keys = allocate(search->groups, sizeof *keys);
    for (size_t i = 0; i < search->groups; i++)
        keys[i] = ~MINIMUM(search->sizes[shuffled[i]], UINT32_MAX) << 32 | i;
    sort_keys(keys, search->groups, 1);
    for (size_t i = 0; i < search->groups; i++)
        search->by_size[i] = shuffled[(uint32_t)keys[i]];
    free(keys);
}

/* Lays the groups round a circle from a random point. Each part has an arc as long as its share,
 * and takes the groups whose middles lie on it. */
static void place_at_random(struct search *search, const uint32_t *shuffled)
{
    struct scales *scales = &search->scales;
    double rows = scales->totals[scales->loads->measures - 1];
    double left = -random_fraction(search->random);
    uint32_t part = (uint32_t)scales->parts - 1, *part_of = allocate(search->groups, sizeof part);
    for (size_t i = 0; i < search->groups; i++) {
        double half = (double)search->sizes[shuffled[i]] / rows / 2;
        left -= half;
        while (left < 0) {
            part = (part + 1) % scales->parts;
            left += scales->shares[part];
        }
        part_of[shuffled[i]] = part;
        left -= half;
    }
    for (uint32_t group = 0; group < search->groups; group++)
        scales_move(scales, group, part_of[group]);
    free(part_of);
}

/* The part, other than its own, that it costs least to join. Among very many, a few are tried. */
static uint32_t best_part(struct search *search, uint32_t group, double *cost)
{
    struct scales *scales = &search->scales;
    uint32_t part = (uint32_t)random_below(search->random, scales->parts), best = part;
    *cost = INFINITY;
    for (size_t i = 0; i < search->parts_tried; i++) {
        double joining =
            part == scales->part_of[group] ? INFINITY : cost_of_joining(scales, group, part);
        if (joining < *cost) {
            *cost = joining;
            best = part;
        }
        part = part + 1 < scales->parts ? part + 1 : 0;
    }
    return best;
}

static void place_largest_first(struct search *search)
{
    double cost;
    for (const uint32_t *g = search->by_size; g < search->by_size + search->groups; g++)
        scales_move(&search->scales, *g, best_part(search, *g, &cost));
}

static void fill_empty_parts(struct search *search)
{
    struct scales *scales = &search->scales;
    size_t smallest = search->groups;
    for (uint32_t part = 0; part < scales->parts; part++)
        while (!scales->members[part]) {
            uint32_t group = search->by_size[--smallest];
            if (scales->members[scales->part_of[group]] > 1)
                scales_move(scales, group, part);
        }
}

static bool try_move(struct search *search, uint32_t group)
{
    struct scales *scales = &search->scales;
    if (scales->members[scales->part_of[group]] == 1)
        return false;
    double joining;
    uint32_t part = best_part(search, group, &joining);
    if (joining + cost_of_leaving(scales, group) > -LEAST_GAIN)
        return false;
    scales_move(scales, group, part);
    return true;
}

static bool try_swap(struct scales *scales, uint32_t a, uint32_t b)
{
    uint32_t home = scales->part_of[a], away = scales->part_of[b];
    if (home == away)
        return false;
    double change = cost_of_leaving(scales, a) + cost_of_joining(scales, a, away);
    scales_move(scales, a, away);
    change += cost_of_leaving(scales, b) + cost_of_joining(scales, b, home);
    scales_move(scales, change < -LEAST_GAIN ? b : a, home);
    return change < -LEAST_GAIN;
}

/* Among very many groups, a sweep visits all of the largest and ever fewer of the rest: a random
 * draw of those is already so even that a few moves correct it. */
static size_t next_in_sweep(const struct search *search, size_t place)
{
    return place + 1 + place / search->closely_swept;
}

static bool sweep_moves(struct search *search)
{
    bool gained = false;
    for (size_t i = 0; i < search->groups; i = next_in_sweep(search, i))
        gained |= try_move(search, search->by_size[i]);
    return gained;
}

/* Groups of like size make the finest swaps. */
static bool sweep_swaps(struct search *search, uint64_t work_limit)
{
    bool gained = false;
    for (size_t i = 0; i < search->groups && search->scales.work < work_limit; i++)
        for (size_t j = i + 1; j < search->groups && j <= i + SWAP_REACH; j++)
            gained |= try_swap(&search->scales, search->by_size[i], search->by_size[j]);
    return gained;
}

static void search_once(struct search *search, bool largest_first)
{
    uint32_t *shuffled = random_order(search->random, search->groups);
    order_by_size(search, shuffled);
    scales_clear(&search->scales);
    if (largest_first)
        place_largest_first(search);
    else
        place_at_random(search, shuffled);
    free(shuffled);
    fill_empty_parts(search);

    sweep_moves(search);
    uint64_t limit = search->scales.work + WORK_PER_START;
    for (bool gained = true; gained && !scales_level(&search->scales, 0);) {
        gained = sweep_swaps(search, limit);
        gained = search->scales.work < limit && (sweep_moves(search) || gained);
    }
}

uint32_t *balance_groups(const struct loads *loads, const struct shares *shares,
                         struct random *random)
{
    size_t groups = loads->groups->count;
    struct search search = {.scales = scales_create(loads, shares),
                            .random = random,
                            .sizes = loads->groups->sizes,
                            .groups = groups,
                            .by_size = allocate(groups, sizeof(uint32_t))};
    struct scales *scales = &search.scales;
    size_t affordable = MAXIMUM(FEWEST_PARTS_TRIED, WORK_PER_SWEEP / loads->starts[groups]);
    search.parts_tried = MINIMUM(scales->parts, affordable);
    search.closely_swept = SWEPT_PER_CELL * MAXIMUM(scales->parts * loads->measures, 32);

    uint32_t *best = allocate_zeroed(groups, sizeof *best);
    double least = INFINITY;
    for (size_t start = 0; start < MOST_STARTS; start++) {
        search_once(&search, start % 8 == 1);
        double cost = scales_cost(scales);
        if (cost < least - LEAST_GAIN) {
            least = cost;
            memcpy(best, scales->part_of, groups * sizeof *best);
        }
        if (scales_level(scales, GOOD_ENOUGH) || (start && scales->work > WORK_FOR_STARTS))
            break;
    }

    /* Equal folds are turned at random, so that each group is as likely in one as in another. */
    size_t turn = shares->equal ? random_below(random, shares->count) : 0;
    for (size_t g = 0; g < groups; g++)
        best[g] = scales->parts < shares->count ? (best[g] ? ROLE_TEST : ROLE_TRAIN)
                                                : (uint32_t)((best[g] + turn) % shares->count);
    free(search.by_size);
    scales_free(scales);
    return best;
}
