#include "summary/moments.h"

#include "base/memory.h"

static size_t cells_of(enum statistic_kind kind, const struct parameters *parameters)
{
    const size_t bytes[] = {
        [A_SUM] = sizeof(struct sum),
        [A_PEAK] = sizeof(double),
        [A_COVARIANCE] = sizeof(struct covariance),
        [SUMS_BY_BIN] = parameters->bins * sizeof(struct sum),
    };
    return bytes[kind] / sizeof(double);
}

static uint8_t place_term(struct moments_plan *plan, term *wanted)
{
    uint8_t place = 0;
    while (place < plan->term_count && plan->terms[place] != wanted)
        place++;
    plan->terms[place] = wanted;
    plan->term_count += place == plan->term_count;
    return place;
}

struct moments_plan moments_plan(const struct statistic *table, size_t count, unsigned needs,
                                 const struct parameters *parameters)
{
    struct moments_plan plan = {table, parameters, .size = FIRST_STATISTIC_CELL};
    for (size_t i = 0; i < count; i++) {
        if (!(needs >> i & 1))
            continue;
        plan.active[plan.count++] = (uint8_t)i;
        plan.offsets[i] = (uint32_t)plan.size;
        plan.size += cells_of(table[i].kind, parameters);
        plan.x_of[i] = place_term(&plan, table[i].x);
        plan.y_of[i] = place_term(&plan, table[i].y ? table[i].y : table[i].x);
    }
    return plan;
}

struct moments moments_create(const struct moments_plan *plan)
{
    return (struct moments){plan, allocate_zeroed(plan->size, sizeof(double))};
}

static void merge_sums(double *into, const double *from, size_t count, double times)
{
    for (size_t i = 0; i < count; i++)
        sum_merge((struct sum *)into + i,
                  (struct sum){from[2 * i] * times, from[2 * i + 1] * times});
}

void moments_merge(struct moments into, struct moments from, double times)
{
    const struct moments_plan *plan = into.plan;
    double earlier = moments_weight(into), added = moments_weight(from) * times;
    into.cells[ROWS_CELL] += from.cells[ROWS_CELL] * times;
    if (added == 0)
        return;
    merge_sums(into.cells + WEIGHT_CELL, from.cells + WEIGHT_CELL, 1, times);
    for (size_t i = 0; i < plan->count; i++) {
        size_t statistic = plan->active[i];
        double *cell = moments_cell(into, statistic), *other = moments_cell(from, statistic);
        switch (plan->table[statistic].kind) {
        case A_SUM:
            merge_sums(cell, other, 1, times);
            break;
        case SUMS_BY_BIN:
            merge_sums(cell, other, plan->parameters->bins, times);
            break;
        case A_PEAK:
            *cell = MAXIMUM(*cell, *other);
            break;
        case A_COVARIANCE: {
            struct covariance *ours = (struct covariance *)cell,
                              *theirs = (struct covariance *)other;
            covariance_merge(ours, theirs, earlier, added / (earlier + added));
            merge_sums(&ours->products.head, &theirs->products.head, 1, times);
        }
        }
    }
}
