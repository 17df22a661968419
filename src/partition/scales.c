#include "partition/scales.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The classes are weighed as in a chi-squared statistic. Even classes already make even sizes, so
 * the size needs little weight of its own; bench/group_balance.py shows the trade. */
#define SIZE_WEIGHT (1.0 / 64)

static void weigh_measures(struct scales *scales)
{
    const struct numbering *classes = scales->loads->classes;
    size_t size = scales->loads->measures - 1;
    double rows = 0;
    for (size_t c = 0; c < classes->count; c++)
        rows += (double)classes->sizes[c];
    for (size_t c = 0; c < size; c++) {
        scales->totals[c] = (double)classes->sizes[c];
        scales->measure_weights[c] = rows / scales->totals[c];
    }
    scales->totals[size] = rows;
    scales->measure_weights[size] = SIZE_WEIGHT;
}

struct scales scales_create(const struct loads *loads, const struct shares *shares)
{
    struct scales scales = {
        .loads = loads,
        .shares = allocate(shares->count, sizeof(double)),
        .part_weights = allocate(shares->count, sizeof(double)),
        .totals = allocate(loads->measures, sizeof(double)),
        .measure_weights = allocate(loads->measures, sizeof(double)),
        .excess = allocate(loads->measures, shares->count * sizeof(double)),
        .part_of = allocate(loads->groups->count, sizeof(uint32_t)),
        .members = allocate(shares->count, sizeof(uint32_t)),
    };
    weigh_measures(&scales);
    for (size_t part = 0; part < shares->count; part++) {
        double share = shares->equal
                           ? 1 / (double)shares->count
                           : (double)shares->rows[part] / scales.totals[loads->measures - 1];
        if (share > 0) {
            scales.shares[scales.parts] = share;
            scales.part_weights[scales.parts++] = 1 / share;
        }
    }
    return scales;
}

void scales_clear(struct scales *scales)
{
    for (size_t m = 0; m < scales->loads->measures; m++)
        for (size_t part = 0; part < scales->parts; part++)
            scales->excess[m * scales->parts + part] = -scales->totals[m] * scales->shares[part];
    memset(scales->part_of, 0xff, scales->loads->groups->count * sizeof *scales->part_of);
    memset(scales->members, 0, scales->parts * sizeof *scales->members);
    scales->work += scales->loads->measures * scales->parts;
}

void scales_move(struct scales *scales, uint32_t group, uint32_t part)
{
    const struct loads *loads = scales->loads;
    uint32_t from = scales->part_of[group];
    for (size_t i = loads->starts[group]; i < loads->starts[group + 1]; i++) {
        double *excess = scales->excess + loads->list[i].measure * scales->parts;
        if (from != NO_PART)
            excess[from] -= loads->list[i].rows;
        excess[part] += loads->list[i].rows;
    }
    if (from != NO_PART)
        scales->members[from]--;
    scales->members[part]++;
    scales->part_of[group] = part;
    scales->work += loads->starts[group + 1] - loads->starts[group];
}

static double cost_of_change(struct scales *scales, uint32_t group, uint32_t part, double sign)
{
    const struct loads *loads = scales->loads;
    double change = 0;
    for (size_t i = loads->starts[group]; i < loads->starts[group + 1]; i++) {
        size_t m = loads->list[i].measure;
        double rows = sign * loads->list[i].rows;
        change += scales->measure_weights[m] * rows *
                  (2 * scales->excess[m * scales->parts + part] + rows);
    }
    scales->work += loads->starts[group + 1] - loads->starts[group];
    return change * scales->part_weights[part];
}

double cost_of_joining(struct scales *scales, uint32_t group, uint32_t part)
{
    return cost_of_change(scales, group, part, 1);
}

double cost_of_leaving(struct scales *scales, uint32_t group)
{
    return cost_of_change(scales, group, scales->part_of[group], -1);
}

double scales_cost(const struct scales *scales)
{
    double cost = 0;
    const double *excess = scales->excess;
    for (size_t m = 0; m < scales->loads->measures; m++)
        for (size_t part = 0; part < scales->parts; part++, excess++)
            cost += scales->measure_weights[m] * scales->part_weights[part] * *excess * *excess;
    return cost;
}

bool scales_level(const struct scales *scales, double tolerance)
{
    const double almost_one = 0.999999, *excess = scales->excess;
    for (size_t m = 0; m < scales->loads->measures; m++)
        for (size_t part = 0; part < scales->parts; part++, excess++)
            if (fabs(*excess) > almost_one &&
                fabs(*excess) > tolerance * scales->totals[m] * scales->shares[part])
                return false;
    return true;
}

void scales_free(struct scales *scales)
{
    free(scales->shares);
    free(scales->part_weights);
    free(scales->totals);
    free(scales->measure_weights);
    free(scales->excess);
    free(scales->part_of);
    free(scales->members);
}
