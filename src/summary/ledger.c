#include "summary/ledger.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "summary/reduce.h"

#include <stdlib.h>
#include <string.h>

/* The parts of this many rows stay in the first cache from one statistic to the next. */
enum { CHUNK = 32, CACHE_LINE = 64 };

void ledger_prepare(const struct ledger *ledger, const struct rows *rows,
                    struct ledger_entry *entry)
{
    const struct moments_plan *plan = &ledger->plan;
    if (rows->parts) {
        RESERVE(entry->numbers, entry->capacity, plan->term_count * rows->count);
        for (size_t i = 0; i < plan->term_count; i++)
            plan->terms[i](rows, plan->parameters, entry->numbers + i * rows->count);
    } else {
        RESERVE(entry->numbers, entry->capacity, plan->size);
        memset(entry->numbers, 0, plan->size * sizeof *entry->numbers);
        moments_add_rows((struct moments){plan, entry->numbers}, rows);
    }
}

void ledger_reserve(struct ledger *ledger, size_t count)
{
    size_t size = ledger->plan.size;
    if (count <= ledger->part_count)
        return;
    RESERVE(ledger->cells, ledger->capacity, count * size);
    memset(ledger->cells + ledger->part_count * size, 0,
           (count - ledger->part_count) * size * sizeof *ledger->cells);
    ledger->part_count = count;
}

/* Some rows, with the cells of their parts and the weight that those had before. */
struct chunk {
    size_t count;
    const double *weights;
    double *cells[CHUNK], earlier[CHUNK], shares[CHUNK];
};

ALWAYS_INLINE void fetch_parts(const struct ledger *ledger, const uint32_t *parts, size_t count)
{
    const size_t bytes = ledger->plan.size * sizeof(double);
    const char *cells = (const char *)ledger->cells;
    for (size_t at = 0; at < bytes + CACHE_LINE - sizeof(double); at += CACHE_LINE)
        for (size_t i = 0, offset = MINIMUM(at, bytes - 1); i < count; i++)
            __builtin_prefetch(cells + parts[i] * bytes + offset, 1);
}

ALWAYS_INLINE void weigh_in(const struct ledger *ledger, const uint32_t *parts, bool weighted,
                            struct chunk *restrict chunk)
{
    double *const all = ledger->cells;
    const size_t size = ledger->plan.size;
    for (size_t i = 0; i < chunk->count; i++) {
        double *cells = chunk->cells[i] = all + parts[i] * size;
        struct sum *weight = (struct sum *)(cells + WEIGHT_CELL);
        chunk->earlier[i] = weight->head;
        cells[ROWS_CELL]++;
        if (weighted)
            sum_add(weight, chunk->weights[i]);
        else
            weight->head++;
    }
    for (size_t i = 0; i < chunk->count; i++) {
        double weight = weighted ? chunk->weights[i] : 1;
        chunk->shares[i] = weight / (chunk->earlier[i] + weight);
    }
}

ALWAYS_INLINE void scatter(enum statistic_kind kind, bool weighted, size_t offset,
                           const struct chunk *chunk, const double *x, const double *y)
{
    for (size_t i = 0, count = chunk->count; i < count; i++) {
        double *cell = chunk->cells[i] + offset, weight = weighted ? chunk->weights[i] : 1;
        if (weight == 0)
            continue;
        if (kind == A_PEAK)
            *cell = MAXIMUM(*cell, x[i]);
        else if (kind == A_COVARIANCE)
            covariance_merge((struct covariance *)cell, &(struct covariance){.pivot = {x[i], y[i]}},
                             chunk->earlier[i], chunk->shares[i]);
        else
            sum_add((struct sum *)cell + (kind == A_SUM ? 0 : (int)y[i]), weight * x[i]);
    }
}

/* Each kind gets a loop of its own, with weights and without. */
ALWAYS_INLINE void scatter_chunk(const struct ledger *ledger, const struct rows *rows, size_t from,
                                 bool weighted, const double *values)
{
    const struct moments_plan *plan = &ledger->plan;
    struct chunk chunk;
    chunk.count = MINIMUM(CHUNK, rows->count - from);
    chunk.weights = weighted ? rows->weights + from : NULL;
    weigh_in(ledger, rows->parts + from, weighted, &chunk);
    fetch_parts(ledger, rows->parts + from + chunk.count,
                MINIMUM(CHUNK, rows->count - from - chunk.count));
    for (size_t i = 0; i < plan->count; i++) {
        size_t statistic = plan->active[i], offset = plan->offsets[statistic];
        const double *x = values + plan->x_of[statistic] * rows->count + from;
        const double *y = values + plan->y_of[statistic] * rows->count + from;
        enum statistic_kind kind = plan->table[statistic].kind;
        if (kind == A_SUM)
            scatter(A_SUM, weighted, offset, &chunk, x, y);
        else if (kind == A_COVARIANCE)
            scatter(A_COVARIANCE, weighted, offset, &chunk, x, y);
        else
            scatter(kind, weighted, offset, &chunk, x, y);
    }
}

VECTORISED(scatter_rows, (struct ledger * ledger, const struct rows *rows, const double *values),
           (ledger, rows, values))
{
    uint32_t last_part = 0;
    for (size_t row = 0; row < rows->count; row++)
        last_part = MAXIMUM(last_part, rows->parts[row]);
    ledger_reserve(ledger, last_part + 1);
    for (size_t from = 0; from < rows->count; from += CHUNK)
        if (rows->weights)
            scatter_chunk(ledger, rows, from, true, values);
        else
            scatter_chunk(ledger, rows, from, false, values);
}

void ledger_commit(struct ledger *ledger, const struct rows *rows, const struct ledger_entry *entry)
{
    if (rows->parts) {
        scatter_rows(ledger, rows, entry->numbers);
        return;
    }
    ledger_reserve(ledger, 1);
    moments_merge(ledger_part(ledger, 0), (struct moments){&ledger->plan, entry->numbers}, 1);
}

void ledger_fetch(const struct ledger *ledger, uint32_t part)
{
    if (part < ledger->part_count)
        fetch_parts(ledger, &part, 1);
}

struct moments ledger_total(const struct ledger *ledger, struct part_list parts)
{
    struct moments total = moments_create(&ledger->plan);
    for (size_t i = 0; i < parts.count; i++) {
        if (i % CHUNK == 0)
            fetch_parts(ledger, parts.parts + i, MINIMUM(CHUNK, parts.count - i));
        moments_merge(total, ledger_part(ledger, parts.parts[i]), 1);
    }
    return total;
}

void ledger_free(struct ledger *ledger)
{
    free(ledger->cells);
}
