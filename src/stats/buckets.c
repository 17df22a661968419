#include "stats/buckets.h"

#include "base/memory.h"

#include <stdlib.h>

struct buckets {
    struct ledger units;
    struct moments total;
    struct targets targets;
};

static struct moments unit_at(const struct buckets *buckets, size_t unit)
{
    return ledger_part(&buckets->units, (uint32_t)unit);
}

/* Frees the moments. */
static void measure_moments(const struct buckets *buckets, struct moments moments, double *values)
{
    struct summary summary = {.residuals.moments = moments, .scores.moments = moments};
    totals_from_moments(&summary.totals, moments);
    measure_targets(buckets->targets, &summary, values);
    free(moments.cells);
}

/* The number of rows is not in doubt, so a total such as sse is always scaled back to it. */
static double scale_from(const struct buckets *buckets, double rows)
{
    return buckets->total.cells[ROWS_CELL] / rows;
}

static void measure_buckets(const void *context, const double *multipliers, double *values)
{
    const struct buckets *buckets = context;
    double rows = 0;
    for (size_t i = 0; i < buckets->units.part_count; i++)
        rows += multipliers[i] * unit_at(buckets, i).cells[ROWS_CELL];
    struct moments reweighed = moments_create(&buckets->units.plan);
    for (size_t i = 0; i < buckets->units.part_count; i++)
        moments_merge(reweighed, unit_at(buckets, i), multipliers[i] * scale_from(buckets, rows));
    measure_moments(buckets, reweighed, values);
}

static void measure_without_bucket(const void *context, size_t unit, double *values)
{
    const struct buckets *buckets = context;
    struct moments rest = moments_create(&buckets->units.plan), left_out = unit_at(buckets, unit);
    double gone = 1 - TRACE_OF_A_ROW;
    double scale =
        scale_from(buckets, buckets->total.cells[ROWS_CELL] - gone * left_out.cells[ROWS_CELL]);
    moments_merge(rest, buckets->total, scale);
    moments_merge(rest, left_out, -gone * scale);
    measure_moments(buckets, rest, values);
}

static void release_buckets(void *context)
{
    struct buckets *buckets = context;
    free(buckets->total.cells);
    ledger_free(&buckets->units);
    free(buckets);
}

struct moments total_of_units(const struct ledger *units)
{
    struct moments total = moments_create(&units->plan);
    for (uint32_t unit = 0; unit < units->part_count; unit++)
        moments_merge(total, ledger_part(units, unit), 1);
    return total;
}

double effective_rows_of_units(const struct ledger *units, struct moments total)
{
    double squares = 0;
    for (uint32_t unit = 0; unit < units->part_count; unit++) {
        double share = moments_weight(ledger_part(units, unit)) / moments_weight(total);
        squares += share * share;
    }
    return 1 / (squares - 1 / (double)units->part_count + 1 / total.cells[ROWS_CELL]);
}

struct population population_of_buckets(struct ledger units, struct targets targets)
{
    struct buckets *buckets = allocate(1, sizeof *buckets);
    *buckets = (struct buckets){units, .targets = targets};
    struct moments total = total_of_units(&buckets->units);
    buckets->total = total;
    return (struct population){.unit_count = units.part_count,
                               .value_count = targets.count,
                               .measure = measure_buckets,
                               .context = buckets,
                               .measure_without = measure_without_bucket,
                               .release = release_buckets,
                               .effective_rows = effective_rows_of_units(&units, total)};
}
