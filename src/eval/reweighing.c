#include "eval/reweighing.h"

#include "base/random.h"
#include "eval/in_memory.h"

#include <stdlib.h>

enum { MOST_NUMBERS = 1 << 16, LEAST_OF_A_CLASS = 8, COST_OF_A_NUMBER = 50 };

/* This many units tell a standard error to within a twentieth, and more are a luxury. */
enum { LEAST_UNITS = 200 };
#define SHARE_OF_BUDGET 0.1

struct stand_ins {
    size_t *rows;
    double *sizes; /* how many rows each stands for */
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
    struct stand_ins drawn = {allocate(room, sizeof(size_t)), allocate(room, sizeof(double)), 0};
    struct random random = random_start(seed, UINT64_MAX);
    for (size_t i = 0; i < rows->count; i++) {
        size_t class = rows->places ? rows->places[i] : 0, total = tallies[class].rows;
        if (random_below(&random, total - tallies[class].passed++) >= quota - tallies[class].taken)
            continue;
        tallies[class].taken++;
        drawn.rows[drawn.count] = i;
        drawn.sizes[drawn.count++] = (double)total / (double)MINIMUM(quota, total);
    }
    free(tallies);
    return drawn;
}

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

static uint32_t *deal_rows(size_t rows, size_t units, uint64_t seed)
{
    struct random random = random_start(seed, UINT64_MAX - 1);
    uint32_t *dealt = random_order(&random, rows);
    for (size_t i = 0; i < rows; i++)
        dealt[i] %= (uint32_t)units;
    return dealt;
}

/* A median moves only in steps of a row, so the sample is resampled at its own size. */
static void size_single_rows(struct stand_ins drawn, size_t rows, struct population *population)
{
    for (size_t i = 0; i < drawn.count; i++)
        drawn.sizes[i] = small_class_discount((double)rows);
    population->sizes = drawn.sizes;
    population->oversampled = (double)rows / (double)drawn.count;
}

struct population population_of_rows(const struct evaluation *evaluation, const struct rows *rows,
                                     enum units units, struct targets targets,
                                     const struct effort *effort)
{
    struct stand_ins drawn = draw_stand_ins(rows, effort->seed);
    struct reweighing *reweighing = allocate(1, sizeof *reweighing);
    *reweighing = (struct reweighing){
        .rows = weighed_stand_ins(rows, drawn), .targets = targets, .drawn = drawn};
    start_blank(&reweighing->blank, evaluation, targets, true, false);
    struct population population = {.unit_count = drawn.count,
                                    .value_count = targets.count,
                                    .cost = (double)(drawn.count * MAXIMUM(rows->width, 1)) *
                                            COST_OF_A_NUMBER,
                                    .measure = measure_rows,
                                    .context = reweighing,
                                    .release = release_rows};
    if (units == SINGLE_ROWS) {
        size_single_rows(drawn, rows->count, &population);
    } else {
        population.unit_count =
            (size_t)fmin((double)drawn.count,
                         fmax(SHARE_OF_BUDGET * effort->budget / population.cost, LEAST_UNITS));
        reweighing->units = deal_rows(drawn.count, population.unit_count, effort->seed);
    }
    return population;
}

struct area_support support_of_rows(const struct rows *rows)
{
    size_t count = place_count(rows->width);
    double *sizes = allocate_zeroed(2 * count, sizeof *sizes), *squares = sizes + count;
    for (size_t i = 0; i < rows->count; i++) {
        double weight = rows->weights ? rows->weights[i] : 1;
        sizes[rows->places[i]] += weight;
        squares[rows->places[i]] += weight * weight;
    }
    for (size_t place = 0; place < count; place++)
        sizes[place] = squares[place] > 0 ? effective_size(sizes[place], squares[place]) : 0;
    struct area_support support = support_of_classes(sizes, count);
    free(sizes);
    return support;
}
