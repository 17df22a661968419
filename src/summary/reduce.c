#include "summary/reduce.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Chunks stay in the first cache. Lanes are fixed, so every processor adds in the same order. */
enum { CHUNK = 512, LANES = 4 };

typedef double four_lanes __attribute__((vector_size(32), aligned(8), may_alias));

/* Adds eight vectors plainly, which loses a bit or so of their sum, and then carries exactly. */
VECTORISED(add_up, (const double *values, size_t count, struct sum *sum), (values, count, sum))
{
    enum { STEP = 8 * LANES };
    four_lanes heads = {0}, tails = {0};
    size_t at = 0;
    for (; at + STEP <= count; at += STEP) {
        const four_lanes *v = (const four_lanes *)(values + at);
        four_lanes terms = ((v[0] + v[1]) + (v[2] + v[3])) + ((v[4] + v[5]) + (v[6] + v[7]));
        four_lanes totals = heads + terms, taken = totals - heads;
        tails += (heads - (totals - taken)) + (terms - taken);
        heads = totals;
    }
    struct sum total = {0};
    for (size_t lane = 0; lane < LANES; lane++)
        sum_merge(&total, (struct sum){heads[lane], tails[lane]});
    for (; at < count; at++)
        sum_add(&total, values[at]);
    *sum = total;
}

/* Values that weigh nothing count as 0, even if they are NaN. */
VECTORISED(weigh,
           (const double *values, const double *weights, size_t count, double *restrict weighed),
           (values, weights, count, weighed))
{
    for (size_t i = 0; i < count; i++)
        weighed[i] = weights[i] > 0 ? weights[i] * values[i] : 0;
}

struct sum sum_of(const double *values, size_t count)
{
    struct sum sum;
    add_up(values, count, &sum);
    return sum;
}

static struct sum weighted_sum(const double *values, const double *weights, size_t count)
{
    double weighed[CHUNK];
    if (weights)
        weigh(values, weights, count, weighed);
    return sum_of(weights ? weighed : values, count);
}

/* Numbers that are not negative order as their bits do, and compilers vectorise that. */
VECTORISED(find_peak, (const double *values, const double *weights, size_t count, double *peak),
           (values, weights, count, peak))
{
    int64_t largest = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = !weights || weights[i] > 0 ? bits : 0;
        largest = MAXIMUM(largest, bits);
    }
    memcpy(peak, &largest, sizeof *peak);
}

double peak_of(const double *values, size_t count)
{
    double peak;
    find_peak(values, NULL, count, &peak);
    return peak;
}

VECTORISED(subtract, (const double *values, size_t count, double amount, double *restrict rest),
           (values, count, amount, rest))
{
    for (size_t i = 0; i < count; i++)
        rest[i] = values[i] - amount;
}

VECTORISED(multiply_deviations,
           (const double *x, const double *y, const double *means, size_t count,
            double *restrict products),
           (x, y, means, count, products))
{
    for (size_t i = 0; i < count; i++)
        products[i] = (x[i] - means[0]) * (y[i] - means[1]);
}

static struct covariance covariance_of(const double *x, const double *y, const double *weights,
                                       size_t count, double weight)
{
    size_t first = 0;
    while (weights && weights[first] == 0)
        first++;
    struct covariance found = {.pivot = {x[first], y[first]}};
    double from_pivot[2][CHUNK], products[CHUNK];
    size_t last = x != y;
    for (size_t i = 0; i <= last; i++) {
        subtract(i ? y : x, count, found.pivot[i], from_pivot[i]);
        found.mean[i] = sum_value(weighted_sum(from_pivot[i], weights, count)) / weight;
    }
    found.mean[1] = found.mean[last];
    multiply_deviations(from_pivot[0], from_pivot[last], found.mean, count, products);
    found.products = weighted_sum(products, weights, count);
    return found;
}

/* Each bin has lanes, so that rows which follow one another into it need not wait. */
static void add_to_bins(struct sum *bins, size_t bin_count, const double *x, const double *y,
                        const double *weights, size_t count)
{
    double lanes[MOST_BINS][LANES], weighed[CHUNK];
    memset(lanes, 0, bin_count * sizeof *lanes);
    if (weights)
        weigh(x, weights, count, weighed);
    x = weights ? weighed : x;
    for (size_t i = 0; i < count; i++)
        lanes[(int)y[i]][i % LANES] += x[i];
    for (size_t bin = 0; bin < bin_count; bin++)
        bins[bin].head = (lanes[bin][0] + lanes[bin][1]) + (lanes[bin][2] + lanes[bin][3]);
}

/* Fills the zeroed `moments` from one chunk. `values` has a chunk's room for each term. */
static void reduce_chunk(struct moments moments, const struct rows *rows, double *values)
{
    const struct moments_plan *plan = moments.plan;
    const double *weights = rows->weights;
    size_t count = rows->count;
    moments.cells[ROWS_CELL] = (double)count;
    *(struct sum *)(moments.cells + WEIGHT_CELL) =
        weights ? sum_of(weights, count) : (struct sum){(double)count, 0};
    double weight = moments_weight(moments);
    if (weight == 0)
        return;
    for (size_t i = 0; i < plan->term_count; i++)
        plan->terms[i](rows, plan->parameters, values + i * CHUNK);
    for (size_t i = 0; i < plan->count; i++) {
        size_t statistic = plan->active[i];
        const double *x = values + plan->x_of[statistic] * CHUNK;
        const double *y = values + plan->y_of[statistic] * CHUNK;
        double *cell = moments_cell(moments, statistic);
        switch (plan->table[statistic].kind) {
        case A_SUM:
            *(struct sum *)cell = weighted_sum(x, weights, count);
            break;
        case A_PEAK:
            find_peak(x, weights, count, cell);
            break;
        case A_COVARIANCE:
            *(struct covariance *)cell = covariance_of(x, y, weights, count, weight);
            break;
        case SUMS_BY_BIN:
            add_to_bins((struct sum *)cell, plan->parameters->bins, x, y, weights, count);
        }
    }
}

void moments_add_rows(struct moments moments, const struct rows *rows)
{
    const struct moments_plan *plan = moments.plan;
    double *values = allocate(plan->term_count * CHUNK + plan->size, sizeof *values);
    struct moments chunk = {plan, values + plan->term_count * CHUNK};
    for (size_t from = 0; from < rows->count; from += CHUNK) {
        struct rows slice = rows_slice(rows, from, MINIMUM(CHUNK, rows->count - from));
        memset(chunk.cells, 0, plan->size * sizeof *chunk.cells);
        reduce_chunk(chunk, &slice, values);
        moments_merge(moments, chunk, 1);
    }
    free(values);
}
