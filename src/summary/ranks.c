#include "summary/ranks.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "base/sum.h"

#include <float.h>
#include <stdbool.h>
#include <stdlib.h>

enum { PROBES = 1 << 14, PROBE_MARGIN = 300, PIECE = 1 << 18, LOOKAHEAD = 32 };

static double weight_at(struct sample sample, size_t i)
{
    return sample.weights ? sample.weights[i] : 1;
}

/* The values in a range, sorted, and the weight around them. */
struct window {
    double low, high;
    struct keyed *items;
    size_t count, capacity;
    struct sum below, total;
};

static void fill_window(struct window *window, struct sample sample, size_t step)
{
    struct sum below = {0}, total = {0};
    size_t fewer = 0;
    window->count = 0;
    for (size_t i = 0; i < sample.count; i += step) {
        double value = sample.values[i], weight = weight_at(sample, i);
        fewer += value < window->low;
        if (sample.weights) {
            sum_add(&below, value < window->low ? weight : 0);
            sum_add(&total, weight);
        }
        if ((value >= window->low) & (value <= window->high) & (weight > 0)) {
            RESERVE(window->items, window->capacity, window->count + 1);
            window->items[window->count++] = (struct keyed){key_of_number(value), .number = weight};
        }
    }
    size_t visited = (sample.count + step - 1) / step;
    window->below = sample.weights ? below : (struct sum){(double)fewer, 0};
    window->total = sample.weights ? total : (struct sum){(double)visited, 0};
    sort_keyed(window->items, window->count, sample.jobs);
}

/* False if the answer may lie outside the window. */
static bool quantile_within(const struct window *window, double share, double *quantile)
{
    double rank = share * sum_value(window->total);
    struct sum reached = window->below;
    if (sum_value(reached) >= rank && window->low > -INFINITY)
        return false;
    for (size_t i = 0; i < window->count; i++) {
        sum_add(&reached, window->items[i].number);
        bool last = i + 1 == window->count;
        if (last && window->high < INFINITY)
            return false;
        if (sum_value(reached) < rank && !last)
            continue;
        bool exactly = !last && sum_value(reached) - rank <= DBL_EPSILON;
        *quantile = number_of_key(window->items[i].key) / 2 +
                    number_of_key(window->items[i + exactly].key) / 2;
        return true;
    }
    return false;
}

/* Sorts only the values near where a few probes put the quantile, and all of them if that fails. */
double sample_quantile(struct sample sample, double share)
{
    struct window window = {.low = -INFINITY, .high = INFINITY};
    double quantile = NAN, low = -INFINITY, high = INFINITY;
    const double margin = (double)PROBE_MARGIN / PROBES;
    if (sample.count > 4 * PROBES) {
        fill_window(&window, sample, sample.count / PROBES);
        if (share > margin)
            quantile_within(&window, share - margin, &low);
        if (share < 1 - margin)
            quantile_within(&window, share + margin, &high);
    }
    window.low = low;
    window.high = high;
    fill_window(&window, sample, 1);
    if (!quantile_within(&window, share, &quantile)) {
        window.low = -INFINITY;
        window.high = INFINITY;
        fill_window(&window, sample, 1);
        quantile_within(&window, share, &quantile);
    }
    free(window.items);
    return quantile;
}

struct ranking_job {
    struct sample sample;
    struct keyed *items;
    double *ranks;
};

static size_t piece_end(const struct ranking_job *job, size_t piece)
{
    return MINIMUM((piece + 1) * PIECE, job->sample.count);
}

static void take_keys(void *context, size_t piece)
{
    const struct ranking_job *job = context;
    for (size_t i = piece * PIECE, end = piece_end(job, piece); i < end; i++)
        job->items[i] = (struct keyed){key_of_number(job->sample.values[i]), {i}};
}

static void give_out_ranks(void *context, size_t piece)
{
    const struct ranking_job *job = context;
    for (size_t i = piece * PIECE, end = piece_end(job, piece); i < end; i++) {
        __builtin_prefetch(&job->ranks[job->items[MINIMUM(i + LOOKAHEAD, end - 1)].index], 1);
        job->ranks[job->items[i].index] = number_of_key(job->items[i].key);
    }
}

/* Each sorted item's key becomes that of its rank. */
static void rank_in_place(struct keyed *items, struct sample sample)
{
    struct sum reached = {0};
    for (size_t start = 0, end = 0; start < sample.count;) {
        double before = sum_value(reached);
        for (; end < sample.count && items[end].key == items[start].key; end++)
            sum_add(&reached, weight_at(sample, items[end].index));
        for (uint64_t rank = key_of_number((before + sum_value(reached)) / 2); start < end; start++)
            items[start].key = rank;
    }
}

double *sample_mid_ranks(struct sample sample)
{
    struct ranking_job job = {sample, allocate(sample.count, sizeof *job.items),
                              allocate(sample.count, sizeof *job.ranks)};
    size_t pieces = (sample.count + PIECE - 1) / PIECE;
    parallel_for(sample.jobs, pieces, take_keys, &job);
    sort_keyed(job.items, sample.count, sample.jobs);
    rank_in_place(job.items, sample);
    parallel_for(sample.jobs, pieces, give_out_ranks, &job);
    free(job.items);
    return job.ranks;
}
