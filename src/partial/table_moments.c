/* The tables of a partial summary that hold moments: each part's, and under --ci those that its
 * intervals are resampled from. */
#include "eval/keeping.h"
#include "metrics/losses.h"
#include "partial/tables.h"

#include <stdlib.h>

/* Copies between moments and an item, or with neither only counts the item's numbers. */
struct transfer {
    double *item;
    size_t done;
    bool saving;
};

static void transfer_number(struct transfer *transfer, double *cell)
{
    if (cell && transfer->saving)
        transfer->item[transfer->done] = *cell;
    else if (cell)
        *cell = transfer->item[transfer->done];
    transfer->done++;
}

static void transfer_sums(struct transfer *transfer, struct sum *sums, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        transfer_number(transfer, sums ? &sums[i].head : NULL);
        transfer_number(transfer, sums ? &sums[i].tail : NULL);
    }
}

/* `cell` is NULL for a statistic that is passed over. */
static void transfer_statistic(struct transfer *transfer, enum statistic_kind kind, size_t bins,
                               double *cell)
{
    struct covariance *covariance = (struct covariance *)cell;
    if (kind == A_PEAK) {
        transfer_number(transfer, cell);
    } else if (kind == A_COVARIANCE) {
        for (size_t i = 0; i < 2; i++) {
            transfer_number(transfer, cell ? &covariance->pivot[i] : NULL);
            transfer_number(transfer, cell ? &covariance->mean[i] : NULL);
        }
        transfer_sums(transfer, cell ? &covariance->products : NULL, 1);
    } else {
        transfer_sums(transfer, (struct sum *)cell, kind == SUMS_BY_BIN ? bins : 1);
    }
}

static size_t transfer_moments(struct transfer transfer, const struct evaluation *evaluation,
                               unsigned kept, double *cells)
{
    const struct moments_plan *plan = &evaluation->store.ledger.plan;
    transfer_number(&transfer, cells ? cells + ROWS_CELL : NULL);
    transfer_sums(&transfer, cells ? (struct sum *)(cells + WEIGHT_CELL) : NULL, 1);
    for (const struct keepsake *keepsake = keepsakes_of(evaluation->family); keepsake->name;
         keepsake++) {
        size_t statistic = statistic_of(evaluation->family, keepsake);
        if (statistic < MAX_STATISTICS && keepsake->needs & kept)
            transfer_statistic(&transfer, plan->table[statistic].kind, plan->parameters->bins,
                               cells && plan->offsets[statistic] ? cells + plan->offsets[statistic]
                                                                 : NULL);
    }
    return transfer.done;
}

static size_t moments_width(const struct evaluation *evaluation, unsigned kept)
{
    return evaluation->store.ledger.plan.table
               ? transfer_moments((struct transfer){0}, evaluation, kept, NULL)
               : 0;
}

/* Fills the item from `skipped` on, and saves it unless there are no rows. */
static void save_cells(struct saver *saver, const struct evaluation *evaluation, double *cells,
                       double *item, size_t skipped)
{
    transfer_moments((struct transfer){item + skipped, .saving = true}, evaluation,
                     evaluation->needs, cells);
    if (cells[ROWS_CELL] > 0)
        save_item(saver, item);
}

/* False if the item's weight is impossible. */
static bool merge_item(const struct evaluation *evaluation, struct moments into, const double *item)
{
    struct moments moments = moments_create(into.plan);
    transfer_moments((struct transfer){.item = (double *)item}, evaluation, evaluation->available,
                     moments.cells);
    bool ok = moments_weight(moments) >= 0;
    moments_merge(into, moments, 1);
    free(moments.cells);
    return ok;
}

static void save_moments(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                         double *item)
{
    save_cells(saver, evaluation, ledger_part(&evaluation->store.ledger, part).cells, item, 0);
}

static bool load_moments(struct evaluation *evaluation, const struct item_run *run,
                         struct error *error)
{
    (void)error;
    struct ledger *ledger = &evaluation->store.ledger;
    ledger_reserve(ledger, (size_t)run->part + 1);
    return run->count == 1 && count_rows(evaluation, run->part, run->items[0]) &&
           merge_item(evaluation, ledger_part(ledger, run->part), run->items);
}

const struct partial_table moments_table = {"moments", .width = moments_width, .save = save_moments,
                                            .load = load_moments};

static bool has_buckets(const struct evaluation *evaluation)
{
    return evaluation->bucketing.buckets || evaluation->available_buckets;
}

static size_t buckets_width(const struct evaluation *evaluation, unsigned kept)
{
    return has_buckets(evaluation) ? 1 + moments_width(evaluation, kept) : 0;
}

static void save_buckets(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                         double *item)
{
    struct handful block = pile_part(&evaluation->store.piles[BUCKET_PILE], part);
    for (size_t bucket = 0; block.count && bucket < evaluation->bucketing.buckets; bucket++) {
        item[0] = (double)bucket;
        save_cells(saver, evaluation,
                   (double *)block.items + bucket * evaluation->store.ledger.plan.size, item, 1);
    }
}

static bool load_buckets(struct evaluation *evaluation, const struct item_run *run,
                         struct error *error)
{
    (void)error;
    struct bucketing *bucketing = &evaluation->bucketing;
    for (size_t i = 0; bucketing->buckets && i < run->count; i++) {
        const double *item = run->items + i * run->width;
        if (!is_index(item[0], (double)bucketing->buckets) || !is_index(item[1], MOST_ROWS) ||
            !merge_item(evaluation,
                        bucket_of_part(bucketing, &evaluation->store, run->part, (uint32_t)item[0]),
                        item + 1))
            return false;
    }
    return true;
}

const struct partial_table buckets_table = {"buckets", .width = buckets_width, .save = save_buckets,
                                            .load = load_buckets};

/* An item is as bucketing.h lays out a kept row. */
static size_t first_rows_width(const struct evaluation *evaluation, unsigned kept)
{
    (void)kept;
    return has_buckets(evaluation) ? MAXIMUM(evaluation->places.width, 1) + 1 + evaluation->weighted
                                   : 0;
}

static void save_first_rows(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                            double *item)
{
    const struct pile *pile = &evaluation->store.piles[FIRST_ROWS_PILE];
    struct handful rows = pile_part(pile, part);
    for (size_t i = 0; i < rows.count; i++)
        save_item(saver,
                  memcpy(item, (const char *)rows.items + i * pile->item_size, pile->item_size));
}

/* Copies an item, with its scores in our places; false if it is impossible. */
static bool take_first_row(const struct evaluation *evaluation, const struct item_run *run,
                           const double *item, double *row)
{
    size_t width = evaluation->places.width;
    bool bounded = width > 1 && evaluation->available & PROBABILITIES;
    for (size_t i = 0; i < run->width; i++) {
        if (!isfinite(item[i]) || (bounded && i < width && (item[i] < 0 || item[i] > 1)))
            return false;
        row[width > 1 && i < width ? run->places[i] : i] = item[i];
    }
    if (width && !is_index(item[width], (double)place_count(width)))
        return false;
    if (width)
        row[width] = run->places[(size_t)item[width]];
    return !evaluation->weighted || is_weight(item[run->width - 1]);
}

static bool load_first_rows(struct evaluation *evaluation, const struct item_run *run,
                            struct error *error)
{
    (void)error;
    if (!evaluation->bucketing.buckets)
        return true;
    double *rows = allocate(run->count * run->width, sizeof *rows);
    bool ok = true;
    for (size_t at = 0; ok && at < run->count * run->width; at += run->width)
        ok = take_first_row(evaluation, run, run->items + at, rows + at);
    if (ok)
        bucketing_absorb(&evaluation->bucketing, &evaluation->store, run->part,
                         (struct handful){rows, run->count, false}, run->first);
    free(rows);
    return ok;
}

const struct partial_table first_rows_table = {"first_rows", .width = first_rows_width,
                                               .save = save_first_rows, .load = load_first_rows};
