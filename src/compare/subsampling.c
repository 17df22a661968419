#include "compare/subsampling.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "base/random.h"
#include "eval/in_memory.h"

#include <stdlib.h>

/* A sample of MOST_TIMES the smaller one's rows adds hardly more noise than any larger. */
enum { MOST_NUMBERS = 20000, MOST_TIMES = 8 };
#define LEAST_TIMES 1.5

struct subsampling {
    const struct duel *duel;
    const struct rows *larger;
    size_t counts[2];
    double *differences;
};

static double measure_subsample(const struct subsampling *subsampling, size_t count,
                                struct random *random)
{
    const struct duel *duel = subsampling->duel;
    size_t *positions = allocate(count, sizeof *positions);
    for (size_t i = 0; i < count; i++)
        positions[i] = random_below(random, subsampling->larger->count);
    struct rows drawn = rows_picked(subsampling->larger, positions, count);
    struct summary summary = summarise_rows(duel->blank, &drawn, 1);
    double value = measure(&summary, duel->choice, duel->class).number;
    summary_free(&summary);
    rows_free(&drawn);
    free(positions);
    return value;
}

static void draw_difference(void *context, size_t resample)
{
    const struct subsampling *subsampling = context;
    struct random random = random_start(subsampling->duel->effort.seed, resample);
    double old = measure_subsample(subsampling, subsampling->counts[0], &random);
    subsampling->differences[resample] =
        measure_subsample(subsampling, subsampling->counts[1], &random) - old;
    progress_add(1);
}

/* 0 if no subsample goes as far, which leaves the first test's p as it is. */
static double chance_of(double difference, struct subsampling subsampling)
{
    const struct effort *effort = &subsampling.duel->effort;
    double cost =
        cost_of_summary(subsampling.larger, subsampling.counts[0] + subsampling.counts[1]);
    size_t count = affordable_resamples(effort, cost), known = 0, as_far = 0;
    double *drawn = subsampling.differences = allocate(count, sizeof *drawn);
    parallel_for(effort->jobs, count, draw_difference, &subsampling);
    for (size_t i = 0; i < count; i++) {
        known += !isnan(drawn[i]);
        as_far += difference > 0 ? drawn[i] >= difference : drawn[i] <= difference;
    }
    free(drawn);
    return as_far ? fmin(1, 2 * (double)(as_far + 1) / (double)(known + 1)) : 0;
}

void confirm_by_subsampling(const struct duel *duel, struct finding *found)
{
    const struct rows *old = duel->sides[0]->rows, *new = duel->sides[1]->rows;
    const struct rows *larger = new->count > old->count ? new : old;
    size_t fewer = MINIMUM(old->count, new->count), most = MOST_TIMES * fewer;
    if (duel->sign < 0 || fewer * MAXIMUM(larger->width, 1) > MOST_NUMBERS ||
        (double)larger->count < LEAST_TIMES * (double)fewer)
        return;
    struct subsampling subsampling = {
        duel, larger, .counts = {MINIMUM(old->count, most), MINIMUM(new->count, most)}};
    found->p = fmax(found->p, chance_of(found->estimate, subsampling));
    if (found->p > 1 - duel->effort.confidence) {
        found->low = fmin(found->low, 0);
        found->high = fmax(found->high, 0);
    }
}
