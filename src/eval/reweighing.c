#include "eval/reweighing.h"

#include "base/random.h"
#include "eval/in_memory.h"
#include "eval/stand_ins.h"

#include <stdlib.h>

/* This many units tell a standard error to within a twentieth, and more are a luxury. */
enum { LEAST_UNITS = 200 };
#define SHARE_OF_BUDGET 0.1

struct reweighing {
    struct evaluation blank; /* weighted, with no parts and an empty store */
    struct rows rows;
    struct targets targets;
    struct stand_ins drawn;
    uint32_t *units; /* of each row, if they are dealt */
};

/* A row that stands for many moves as their mean would. */
static double multiplier_of(const struct reweighing *reweighing, const double *multipliers,
                            size_t row)
{
    if (!reweighing->units)
        return multipliers[row];
    double moved = multipliers[reweighing->units[row]] - 1;
    return fmax(1 + moved / sqrt(reweighing->drawn.sizes[row]), TRACE_OF_A_ROW);
}

static void measure_rows(const void *context, const double *multipliers, double *values)
{
    const struct reweighing *reweighing = context;
    struct rows rows = reweighing->rows;
    rows.weights = allocate(rows.count, sizeof *rows.weights);
    for (size_t i = 0; i < rows.count; i++)
        rows.weights[i] = reweighing->rows.weights[i] * multiplier_of(reweighing, multipliers, i);
    struct summary summary = summarise_rows(&reweighing->blank, &rows, 1);
    measure_targets(reweighing->targets, &summary, values);
    summary_free(&summary);
    free(rows.weights);
}

static void release_rows(void *context)
{
    struct reweighing *reweighing = context;
    rows_free(&reweighing->rows);
    free(reweighing->drawn.rows);
    free(reweighing->drawn.sizes);
    free(reweighing->units);
    free(reweighing);
}

static struct rows weighed_stand_ins(const struct rows *rows, struct stand_ins drawn)
{
    struct rows picked = rows_picked(rows, drawn.rows, drawn.count);
    free(picked.weights);
    picked.weights = allocate(drawn.count, sizeof *picked.weights);
    for (size_t i = 0; i < drawn.count; i++)
        picked.weights[i] = drawn.sizes[i] * (rows->weights ? rows->weights[drawn.rows[i]] : 1);
    return picked;
}

static double effective_rows_of(const struct rows *rows)
{
    double weight = 0;
    for (size_t i = 0; i < rows->count; i++)
        weight += rows->weights[i];
    return effective_size_of(rows->weights, rows->count, weight);
}

static uint32_t *deal_rows(size_t rows, size_t units, uint64_t seed)
{
    struct random random = random_start(seed, UINT64_MAX - 1);
    uint32_t *dealt = random_order(&random, rows);
    for (size_t i = 0; i < rows; i++)
        dealt[i] %= (uint32_t)units;
    return dealt;
}

/* Takes over the stand-ins, each of which is a unit. */
static struct population population_of(const struct evaluation *evaluation, const struct rows *rows,
                                       struct stand_ins drawn, struct targets targets)
{
    struct reweighing *reweighing = allocate(1, sizeof *reweighing);
    *reweighing = (struct reweighing){
        .rows = weighed_stand_ins(rows, drawn), .targets = targets, .drawn = drawn};
    start_blank(&reweighing->blank, evaluation, targets, true, false);
    return (struct population){.unit_count = drawn.count,
                               .value_count = targets.count,
                               .cost = cost_of_summary(rows, drawn.count),
                               .measure = measure_rows,
                               .context = reweighing,
                               .release = release_rows};
}

/* A median moves only in steps of a row, so the stand-ins are resampled at their own size. */
struct population population_of_rows(const struct evaluation *evaluation, const struct rows *rows,
                                     struct targets targets, const struct effort *effort)
{
    struct stand_ins drawn = draw_stand_ins(rows, NULL, 0, effort->seed);
    struct population population = population_of(evaluation, rows, drawn, targets);
    for (size_t i = 0; i < drawn.count; i++)
        drawn.sizes[i] = small_class_discount((double)rows->count);
    population.sizes = drawn.sizes;
    population.oversampled = (double)rows->count / (double)drawn.count;
    return population;
}

struct population population_of_dealt_rows(const struct evaluation *evaluation,
                                           const struct rows *const *models, size_t model_count,
                                           size_t model, struct targets targets,
                                           const struct effort *effort)
{
    struct stand_ins drawn = draw_stand_ins(models[0], models, model_count, effort->seed);
    struct population population = population_of(evaluation, models[model], drawn, targets);
    struct reweighing *reweighing = population.context;
    double affordable = fmax(SHARE_OF_BUDGET * effort->budget / population.cost, LEAST_UNITS);
    population.unit_count = (size_t)fmin((double)drawn.count, affordable);
    population.effective_rows = effective_rows_of(&reweighing->rows);
    reweighing->units = deal_rows(drawn.count, population.unit_count, effort->seed);
    return population;
}
