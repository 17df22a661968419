#include "compare/shuffling.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "base/random.h"
#include "eval/in_memory.h"

#include <stdlib.h>

/* A larger sample tells hardly more than one of MOST_TIMES the rows. */
enum { MOST_NUMBERS = 20000, MOST_TIMES = 8, COST_OF_A_NUMBER = 50 };
#define LEAST_TIMES 1.5

static size_t smaller_side(const struct duel *duel)
{
    return duel->sides[1]->rows->count < duel->sides[0]->rows->count;
}

static size_t numbers_in(const struct rows *rows)
{
    return rows->count * MAXIMUM(rows->width, 1);
}

bool needs_shuffling(const struct duel *duel)
{
    const struct rows *smaller = duel->sides[smaller_side(duel)]->rows;
    const struct rows *larger = duel->sides[!smaller_side(duel)]->rows;
    return duel->sign > 0 && numbers_in(smaller) <= MOST_NUMBERS &&
           (double)larger->count >= LEAST_TIMES * (double)smaller->count;
}

/* One row from each of `count` even stretches. The weights of two samples need not share a unit, so
 * they are given a mean of 1. */
static struct rows sample_of(const struct rows *rows, size_t count, struct random *random)
{
    size_t *positions = allocate(count, sizeof *positions);
    for (size_t i = 0; i < count; i++) {
        size_t from = i * rows->count / count, end = (i + 1) * rows->count / count;
        positions[i] = from + random_below(random, end - from);
    }
    struct rows sample = rows_picked(rows, positions, count);
    double total = 0;
    for (size_t i = 0; sample.weights && i < count; i++)
        total += sample.weights[i];
    for (size_t i = 0; total > 0 && i < count; i++)
        sample.weights[i] *= (double)count / total;
    free(positions);
    return sample;
}

struct shuffling {
    const struct duel *duel;
    struct rows pool;
    size_t counts[2];
    double *differences;
};

static void fill_pool(struct shuffling *shuffling)
{
    const struct duel *duel = shuffling->duel;
    size_t most = MOST_TIMES * duel->sides[smaller_side(duel)]->rows->count;
    struct random random = random_start(duel->effort.seed, UINT64_MAX);
    struct rows samples[2];
    for (size_t side = 0; side < 2; side++) {
        shuffling->counts[side] = MINIMUM(duel->sides[side]->rows->count, most);
        samples[side] = sample_of(duel->sides[side]->rows, shuffling->counts[side], &random);
    }
    shuffling->pool = rows_joined(&samples[0], &samples[1]);
    rows_free(&samples[0]);
    rows_free(&samples[1]);
}

static void shuffle_once(void *context, size_t resample)
{
    const struct shuffling *shuffling = context;
    const struct duel *duel = shuffling->duel;
    struct random random = random_start(duel->effort.seed, resample);
    size_t count = shuffling->pool.count, next[2] = {0, shuffling->counts[0]};
    size_t *positions = allocate(count, sizeof *positions);
    for (size_t i = 0; i < count; i++)
        positions[next[random_below(&random, count - i) >= shuffling->counts[0] - next[0]]++] = i;
    double values[2];
    for (size_t side = 0; side < 2; side++) {
        struct rows dealt = rows_picked(&shuffling->pool, positions + side * shuffling->counts[0],
                                        shuffling->counts[side]);
        struct summary summary = summarise_rows(duel->blank, &dealt, 1);
        values[side] = measure(&summary, duel->choice, duel->class).number;
        summary_free(&summary);
        rows_free(&dealt);
    }
    shuffling->differences[resample] = values[1] - values[0];
    progress_add(1);
    free(positions);
}

double p_by_shuffling(const struct duel *duel, double difference)
{
    struct shuffling shuffling = {.duel = duel};
    fill_pool(&shuffling);
    double cost = (double)numbers_in(&shuffling.pool) * COST_OF_A_NUMBER;
    size_t count = affordable_resamples(&duel->effort, cost), known = 1, as_far = 1;
    shuffling.differences = allocate(count, sizeof *shuffling.differences);
    parallel_for(duel->effort.jobs, count, shuffle_once, &shuffling);
    for (const double *own = shuffling.differences; own < shuffling.differences + count; own++) {
        known += !isnan(*own);
        as_far += difference > 0 ? *own >= difference : *own <= difference;
    }
    free(shuffling.differences);
    rows_free(&shuffling.pool);
    return fmin(1, 2 * (double)as_far / (double)known);
}
