#include "summary/ledger.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "summary/reduce.h"

#include <stdlib.h>
#include <string.h>

/* The parts of this many rows stay in the first cache from one statistic to the next. */
enum { CHUNK = 64, CACHE_LINE = 64 };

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

/* The rows of a chunk that have weight, with the cells of their parts. */
struct chunk {
    size_t count;
    uint32_t rows[CHUNK];
    double *cells[CHUNK], weights[CHUNK], earlier[CHUNK];
};

ALWAYS_INLINE void weigh_in(struct ledger *ledger, const struct rows *rows, size_t from,
                            struct chunk *restrict chunk)
{
    const size_t size = ledger->plan.size, end = MINIMUM(from + CHUNK, rows->count);
    size_t count = 0;
    for (size_t row = from; row < end; row++) {
        const char *later =
            (const char *)(ledger->cells +
                           rows->parts[MINIMUM(row + CHUNK, rows->count - 1)] * size);
        for (size_t at = 0; at < size * sizeof(double) + CACHE_LINE - 1; at += CACHE_LINE)
            __builtin_prefetch(later + at, 1);
        double *cells = ledger->cells + rows->parts[row] * size;
        struct sum *weight = (struct sum *)(cells + WEIGHT_CELL);
        cells[ROWS_CELL]++;
        chunk->rows[count] = (uint32_t)row;
        chunk->cells[count] = cells;
        chunk->earlier[count] = weight->head;
        chunk->weights[count] = rows->weights ? rows->weights[row] : 1;
        if (rows->weights)
            sum_add(weight, rows->weights[row]);
        else
            weight->head++;
        count += !rows->weights || rows->weights[row] > 0;
    }
    chunk->count = count;
}

ALWAYS_INLINE void scatter(enum statistic_kind kind, size_t offset, const struct chunk *chunk,
                           const double *x, const double *y)
{
    for (size_t i = 0, count = chunk->count; i < count; i++) {
        double *cell = chunk->cells[i] + offset, weight = chunk->weights[i];
        uint32_t row = chunk->rows[i];
        if (kind == A_PEAK) {
            *cell = MAXIMUM(*cell, x[row]);
        } else if (kind == A_COVARIANCE) {
            double earlier = chunk->earlier[i];
            covariance_merge((struct covariance *)cell,
                             &(struct covariance){.pivot = {x[row], y[row]}}, earlier,
                             weight / (earlier + weight));
        } else {
            sum_add((struct sum *)cell + (kind == A_SUM ? 0 : (int)y[row]), weight * x[row]);
        }
    }
}

VECTORISED(scatter_rows, (struct ledger * ledger, const struct rows *rows, const double *values),
           (ledger, rows, values))
{
    const struct moments_plan *plan = &ledger->plan;
    uint32_t last_part = 0;
    for (size_t row = 0; row < rows->count; row++)
        last_part = MAXIMUM(last_part, rows->parts[row]);
    ledger_reserve(ledger, last_part + 1);
    for (size_t from = 0; from < rows->count; from += CHUNK) {
        struct chunk chunk;
        weigh_in(ledger, rows, from, &chunk);
        for (size_t i = 0; i < plan->count; i++) {
            size_t statistic = plan->active[i], offset = plan->offsets[statistic];
            const double *x = values + plan->x_of[statistic] * rows->count;
            const double *y = values + plan->y_of[statistic] * rows->count;
            enum statistic_kind kind = plan->table[statistic].kind;
            /* A loop of its own for each kind. */
            if (kind == A_SUM)
                scatter(A_SUM, offset, &chunk, x, y);
            else if (kind == A_COVARIANCE)
                scatter(A_COVARIANCE, offset, &chunk, x, y);
            else
                scatter(kind, offset, &chunk, x, y);
        }
    }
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

struct moments ledger_total(const struct ledger *ledger, struct part_list parts)
{
    struct moments total = moments_create(&ledger->plan);
    for (size_t i = 0; i < parts.count; i++)
        moments_merge(total, ledger_part(ledger, parts.parts[i]), 1);
    return total;
}

void ledger_free(struct ledger *ledger)
{
    free(ledger->cells);
}
