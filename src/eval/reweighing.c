#include "eval/reweighing.h"

#include "base/random.h"
#include "eval/in_memory.h"

#include <stdlib.h>

enum { MOST_NUMBERS = 1 << 16, LEAST_OF_A_CLASS = 8, COST_OF_A_NUMBER = 50 };

struct reweighing {
    struct evaluation blank; /* weighted, with no parts and an empty store */
    struct rows models[2];
    size_t model_count;
    struct targets targets;
};

static void measure_rows(const void *context, const double *multipliers, double *values)
{
    const struct reweighing *reweighing = context;
    size_t count = reweighing->models[0].count;
    size_t share = reweighing->targets.count / reweighing->model_count;
    double *weights = allocate(count, sizeof *weights);
    for (size_t i = 0; i < count; i++)
        weights[i] = reweighing->models[0].weights[i] * multipliers[i];
    for (size_t model = 0; model < reweighing->model_count; model++) {
        struct rows rows = reweighing->models[model];
        rows.weights = weights;
        struct summary summary = summarise_rows(&reweighing->blank, &rows, 1);
        measure_targets((struct targets){reweighing->targets.list + model * share, share}, &summary,
                        values + model * share);
        summary_free(&summary);
    }
    free(weights);
}

struct stand_ins {
    size_t *rows;
    double *sizes;     /* how many rows each stands for */
    double *discounts; /* for the size of its class */
    size_t count;
};

/* Knuth's selection sampling within each class; a rare class keeps all its rows. */
static struct stand_ins draw_stand_ins(const struct rows *rows, uint64_t seed)
{
    size_t classes = rows->places ? place_count(rows->width) : 1, width = MAXIMUM(rows->width, 1);
    size_t quota = rows->count * width <= MOST_NUMBERS
                       ? rows->count
                       : MAXIMUM(MOST_NUMBERS / width / classes, LEAST_OF_A_CLASS);
    struct {
        size_t rows, passed, taken;
    } *tallies = allocate_zeroed(classes, sizeof *tallies);
    for (size_t i = 0; i < rows->count; i++)
        tallies[rows->places ? rows->places[i] : 0].rows++;
    size_t room = MINIMUM(quota * classes, rows->count);
    struct stand_ins drawn = {allocate(room, sizeof(size_t)), allocate(room, sizeof(double)),
                              allocate(room, sizeof(double)), 0};
    struct random random = random_start(seed, UINT64_MAX);
    for (size_t i = 0; i < rows->count; i++) {
        size_t class = rows->places ? rows->places[i] : 0, total = tallies[class].rows;
        if (random_below(&random, total - tallies[class].passed++) >= quota - tallies[class].taken)
            continue;
        tallies[class].taken++;
        drawn.rows[drawn.count] = i;
        drawn.discounts[drawn.count] = small_class_discount((double)total);
        drawn.sizes[drawn.count++] = (double)total / (double)MINIMUM(quota, total);
    }
    free(tallies);
    return drawn;
}

struct replicates replicate_rows(const struct evaluation *evaluation, const struct rows *models,
                                 size_t model_count, struct targets targets,
                                 const struct effort *effort, uint64_t stream)
{
    struct reweighing reweighing = {.model_count = model_count, .targets = targets};
    start_blank(&reweighing.blank, evaluation, targets, true, false);
    struct stand_ins drawn = draw_stand_ins(&models[0], effort->seed);
    for (size_t model = 0; model < model_count; model++) {
        reweighing.models[model] = rows_picked(&models[model], drawn.rows, drawn.count);
    }
    double *weights = allocate(drawn.count, sizeof *weights), least = INFINITY;
    for (size_t i = 0; i < drawn.count; i++) {
        weights[i] = drawn.sizes[i] * (models[0].weights ? models[0].weights[drawn.rows[i]] : 1);
        least = fmin(least, drawn.sizes[i]);
    }
    free(reweighing.models[0].weights);
    reweighing.models[0].weights = weights;
    /* A rank moves only in steps of a row, so the sample is resampled at its own size. */
    for (size_t i = 0; i < drawn.count; i++)
        drawn.sizes[i] *= drawn.discounts[i] / least;
    size_t numbers = drawn.count * MAXIMUM(models[0].width, 1) * model_count;
    struct population population = {drawn.sizes,
                                    drawn.count,
                                    0,
                                    targets.count,
                                    (double)numbers * COST_OF_A_NUMBER,
                                    measure_rows,
                                    &reweighing,
                                    .oversampled = least};
    struct replicates replicates = replicate_targets(&population, targets, effort, stream);
    for (size_t model = 0; model < model_count; model++)
        rows_free(&reweighing.models[model]);
    free(drawn.rows);
    free(drawn.sizes);
    free(drawn.discounts);
    return replicates;
}
