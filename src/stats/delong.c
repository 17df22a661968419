#include "stats/delong.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>

/* Sums over one side's rows, whose weights are shares of the side's. */
struct side_spread {
    double squared_weights, squared_deviations;
};

static void add_deviation(struct side_spread *spread, double share, double deviation)
{
    spread->squared_weights += share * share;
    spread->squared_deviations += share * share * deviation * deviation;
}

struct auc_variance add_variances(struct auc_variance a, struct auc_variance b)
{
    double sum = a.variance + b.variance;
    double uncertainty = a.variance * a.variance / a.freedom + b.variance * b.variance / b.freedom;
    return (struct auc_variance){sum, uncertainty > 0 ? fmax(sum * sum / uncertainty, 1) : INFINITY,
                                 fmin(a.fewer_rows, b.fewer_rows)};
}

static struct auc_variance variance_of_side(struct side_spread side)
{
    double rows = 1 / side.squared_weights;
    return (struct auc_variance){rows > 1 ? side.squared_deviations * rows / (rows - 1) : NAN,
                                 rows - 1, rows};
}

static struct auc_variance combine_sides(const struct side_spread sides[2])
{
    return add_variances(variance_of_side(sides[0]), variance_of_side(sides[1]));
}

struct sweep {
    const struct side *sides[2]; /* the negatives, and the positives */
    double auc;
    struct side_spread spreads[2];
};

static void sweep_side(void *context, size_t is_positive)
{
    struct sweep *sweep = context;
    const struct side *own = sweep->sides[is_positive], *other = sweep->sides[!is_positive];
    struct side_spread spread = {0};
    double mean_above = is_positive ? 1 - sweep->auc : sweep->auc;
    double per_own = 1 / own->weight, per_other = 0.5 / other->weight;
    for (size_t i = 0, below = 0, through = 0, end = other->items.count; i < own->items.count;
         i++) {
        uint64_t key = side_key(own, i);
        while (below < end && side_key(other, below) < key)
            below++;
        through = MAXIMUM(through, below);
        while (through < end && side_key(other, through) == key)
            through++;
        double above = side_weight_from(other, below) + side_weight_from(other, through);
        add_deviation(&spread, side_weight(own, i) * per_own, above * per_other - mean_above);
    }
    sweep->spreads[is_positive] = spread;
}

struct auc_variance delong_variance(const struct ranking *ranking, double auc, unsigned jobs)
{
    struct sweep sweep = {{&ranking->negatives, &ranking->positives}, .auc = auc};
    parallel_for(ranking_segments(ranking) > 1 ? jobs : 1, 2, sweep_side, &sweep);
    return combine_sides(sweep.spreads);
}

static double weight_of(const struct rows *rows, size_t row)
{
    return rows->weights ? rows->weights[row] : 1;
}

/* Adds `sign` times each row's placement to its entry. */
static void add_placements(const struct rows *rows, uint32_t place, const double totals[2],
                           double sign, unsigned jobs, double *entries)
{
    const double *scores = rows->scores + (rows->width == 1 ? 0 : place);
    struct keyed *items = allocate(rows->count, sizeof *items);
    for (size_t i = 0; i < rows->count; i++)
        items[i] = (struct keyed){key_of_number(scores[i * rows->width]),
                                  {2 * i + (rows->places[i] == place)}};
    sort_keyed(items, rows->count, jobs);
    double passed[2] = {0, 0};
    for (size_t start = 0, end = 0; start < rows->count;) {
        double before[2] = {passed[0], passed[1]};
        for (; end < rows->count && items[end].key == items[start].key; end++)
            passed[items[end].index % 2] += weight_of(rows, items[end].index / 2);
        double placements[2] = {1 - (before[1] + passed[1]) / (2 * totals[1]),
                                (before[0] + passed[0]) / (2 * totals[0])};
        for (; start < end; start++)
            entries[items[start].index / 2] += sign * placements[items[start].index % 2];
    }
    free(items);
}

struct auc_variance delong_paired_variance(const struct rows *first, const struct rows *second,
                                           uint32_t place, unsigned jobs)
{
    double totals[2] = {0, 0}, means[2] = {0, 0};
    double *changes = allocate_zeroed(first->count, sizeof *changes);
    for (size_t i = 0; i < first->count; i++)
        totals[first->places[i] == place] += weight_of(first, i);
    add_placements(first, place, totals, -1, jobs, changes);
    add_placements(second, place, totals, 1, jobs, changes);
    for (size_t i = 0; i < first->count; i++)
        means[first->places[i] == place] += weight_of(first, i) * changes[i];
    struct side_spread spreads[2] = {{0}};
    for (size_t i = 0; i < first->count; i++) {
        size_t side = first->places[i] == place;
        add_deviation(&spreads[side], weight_of(first, i) / totals[side],
                      changes[i] - means[side] / totals[side]);
    }
    free(changes);
    return combine_sides(spreads);
}
