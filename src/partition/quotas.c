/* Dependent rounding (Gandhi, Khuller, Parthasarathy and Srinivasan, 2006) of a table of classes
 * by parts. Fractions of a row are counted in units of 1/total, so all of it is exact. */
#include "partition/quotas.h"

#include <stdlib.h>

struct rounding {
    struct quota *fractions; /* 0 once rounded down, and `total` once rounded up */
    uint64_t total;
    struct random *random;
};

/* Moves an amount round a cycle of cells, which gain and lose in turn, until one is whole.
 * The odds of the two directions leave each cell's expected value as it was. */
static void shift(const struct rounding *rounding, uint64_t *const *cells, size_t count)
{
    uint64_t room[2] = {UINT64_MAX, UINT64_MAX};
    for (size_t i = 0; i < count; i++) {
        room[i % 2] = MINIMUM(room[i % 2], rounding->total - *cells[i]);
        room[1 - i % 2] = MINIMUM(room[1 - i % 2], *cells[i]);
    }
    size_t gaining = random_below(rounding->random, room[0] + room[1]) < room[0];
    for (size_t i = 0; i < count; i++)
        *cells[i] += i % 2 == gaining ? room[gaining] : -room[gaining];
}

static bool both_open(const struct rounding *rounding, const uint64_t *cells, size_t a, size_t b)
{
    return cells[a] % rounding->total && cells[b] % rounding->total;
}

/* Plays classes off against each other until at most one has fractions in both parts.
 * Returns its cells, or NULL. */
static uint64_t *settle_pair(const struct rounding *rounding, const uint32_t *order, size_t count,
                             size_t a, size_t b)
{
    uint64_t *held = NULL;
    for (size_t i = 0; i < count; i++) {
        uint64_t *next = rounding->fractions[order[i]].rows;
        if (held && both_open(rounding, next, a, b))
            shift(rounding, (uint64_t *[]){&held[a], &held[b], &next[b], &next[a]}, 4);
        if (!held || !both_open(rounding, held, a, b))
            held = both_open(rounding, next, a, b) ? next : NULL;
    }
    return held;
}

struct quota *draw_quotas(const struct numbering *classes, const struct shares *shares,
                          struct random *random)
{
    struct quota *quotas = allocate(classes->count, sizeof *quotas);
    struct rounding rounding = {allocate(classes->count, sizeof *quotas),
                                shares->rows[0] + shares->rows[1] + shares->rows[2], random};
    for (size_t c = 0; c < classes->count; c++)
        for (size_t part = 0; part < ROLE_GAP; part++) {
            unsigned __int128 share = (unsigned __int128)classes->sizes[c] * shares->rows[part];
            quotas[c].rows[part] = (uint64_t)(share / rounding.total);
            rounding.fractions[c].rows[part] = (uint64_t)(share % rounding.total);
        }

    uint32_t *order = random_order(random, classes->count);
    uint64_t *x = settle_pair(&rounding, order, classes->count, 0, 1);
    uint64_t *y = settle_pair(&rounding, order, classes->count, 1, 2);
    uint64_t *z = settle_pair(&rounding, order, classes->count, 2, 0);
    /* All sums are whole, so whatever is left is one cycle through the three parts. */
    if (x && y && z)
        shift(&rounding, (uint64_t *[]){&x[0], &x[1], &y[1], &y[2], &z[2], &z[0]}, 6);

    for (size_t c = 0; c < classes->count; c++)
        for (size_t part = 0; part < ROLE_GAP; part++)
            quotas[c].rows[part] += rounding.fractions[c].rows[part] != 0;
    free(order);
    free(rounding.fractions);
    return quotas;
}
