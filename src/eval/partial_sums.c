/* The tables of a partial summary that do not grow with the rows. */
#include "eval/keeping.h"
#include "eval/partial_tables.h"

#include <stdlib.h>

#define MOST_ROWS 0x1p53

static bool count_rows(struct evaluation *evaluation, uint32_t part, double rows)
{
    if (!is_index(rows, MOST_ROWS - (double)evaluation->rows) || rows == 0)
        return false;
    evaluation->rows += (uint64_t)rows;
    if (evaluation->request->input.skip_missing)
        parts_gaps(&evaluation->parts, part)->has_rows = true;
    return true;
}

static size_t skipped_width(const struct evaluation *evaluation, unsigned kept)
{
    (void)kept;
    return evaluation->request->input.skip_missing;
}

static void save_skipped(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                         double *item)
{
    item[0] = (double)parts_skipped(&evaluation->parts, (struct part_list){&part, 1});
    if (item[0] > 0)
        save_item(saver, item);
}

static bool load_skipped(struct evaluation *evaluation, const struct run *run, struct error *error)
{
    (void)error;
    if (run->count != 1 || !is_index(run->items[0], MOST_ROWS))
        return false;
    parts_gaps(&evaluation->parts, run->part)->skipped += (uint64_t)run->items[0];
    return true;
}

const struct partial_table skipped_table = {"skipped",     false,        true,
                                            skipped_width, save_skipped, load_skipped};

static double place_count(const struct evaluation *evaluation)
{
    return (double)MAXIMUM(evaluation->places.width, 2);
}

static size_t labels_width(const struct evaluation *evaluation, unsigned kept)
{
    (void)kept;
    return evaluation->places.width ? 2 : 0;
}

static void save_labels(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                        double *item)
{
    (void)part;
    for (uint32_t rank = 0, count = (uint32_t)labels_count(evaluation->labels); rank < count;
         rank++) {
        uint32_t known = evaluation->places.of_label[label_of_rank(saver, rank)];
        if (!known)
            continue;
        item[0] = save_label(saver, rank);
        item[1] = known - 1;
        save_item(saver, item);
    }
}

static bool load_labels(struct evaluation *evaluation, const struct run *run, struct error *error)
{
    for (const double *item = run->items; item < run->items + 2 * run->count; item += 2) {
        if (!is_index(item[0], (double)run->label_count) ||
            !is_index(item[1], place_count(evaluation)))
            return false;
        uint32_t label = run->labels[(size_t)item[0]];
        if (place_of_label(&evaluation->places, evaluation->labels, label) !=
            run->places[(size_t)item[1]])
            return fail(error,
                        "the summaries disagree on which score is that of the class \"%.*s\"",
                        TEXT_SHOWN(labels_text(evaluation->labels, label)));
    }
    return true;
}

const struct partial_table labels_table = {"labels",     true,        false,
                                           labels_width, save_labels, load_labels};

enum { CELL_ACTUAL, CELL_PREDICTED, CELL_ROWS, CELL_WEIGHT, CELL_SQUARES, CELL_FIELDS };

static size_t cells_width(const struct evaluation *evaluation, unsigned kept)
{
    (void)kept;
    return !evaluation->store.tally.workers ? 0 : evaluation->weighted ? CELL_FIELDS : CELL_WEIGHT;
}

static void save_cells(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                       double *item)
{
    const struct tally *tally = &evaluation->store.tally;
    for (size_t i = tally->starts[part]; i < tally->starts[part + 1]; i++) {
        uint64_t key = tally->all.slots[i].key;
        uint32_t sides[] = {key >> LABEL_BITS & LABEL_MASK, key & LABEL_MASK};
        for (size_t side = 0; side < 2; side++)
            item[side] = evaluation->places.width ? sides[side] : save_label(saver, sides[side]);
        item[CELL_ROWS] = (double)tally->all.slots[i].index;
        /* Only when rounded are these the same for any number of threads. */
        if (evaluation->weighted) {
            item[CELL_WEIGHT] = sum_value(tally->all.masses[i].weight);
            item[CELL_SQUARES] = sum_value(tally->all.masses[i].squares);
        }
        save_item(saver, item);
    }
}

static bool load_cells(struct evaluation *evaluation, const struct run *run, struct error *error)
{
    (void)error;
    const uint32_t *ours = evaluation->places.width ? run->places : run->labels;
    double count = evaluation->places.width ? place_count(evaluation) : (double)run->label_count;
    for (size_t i = 0; i < run->count; i++) {
        const double *item = run->items + i * run->width;
        struct mass mass = {0};
        if (evaluation->weighted)
            mass = (struct mass){{item[CELL_WEIGHT], 0}, {item[CELL_SQUARES], 0}};
        if (!is_index(item[CELL_ACTUAL], count) || !is_index(item[CELL_PREDICTED], count) ||
            !(mass.weight.head >= 0 && mass.squares.head >= 0) ||
            !count_rows(evaluation, run->part, item[CELL_ROWS]))
            return false;
        tally_add_count(&evaluation->store.tally,
                        tally_key(run->part, ours[(size_t)item[CELL_ACTUAL]],
                                  ours[(size_t)item[CELL_PREDICTED]]),
                        (uint64_t)item[CELL_ROWS], mass);
    }
    return true;
}

const struct partial_table cells_table = {"cells",     false,      false,
                                          cells_width, save_cells, load_cells};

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

static void save_moments(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                         double *item)
{
    double *cells = ledger_part(&evaluation->store.ledger, part).cells;
    transfer_moments((struct transfer){item, .saving = true}, evaluation, evaluation->needs, cells);
    if (cells[ROWS_CELL] > 0)
        save_item(saver, item);
}

static bool load_moments(struct evaluation *evaluation, const struct run *run, struct error *error)
{
    (void)error;
    struct ledger *ledger = &evaluation->store.ledger;
    struct moments moments = moments_create(&ledger->plan);
    transfer_moments((struct transfer){.item = (double *)run->items}, evaluation,
                     evaluation->available, moments.cells);
    bool ok = run->count == 1 && moments_weight(moments) >= 0 &&
              count_rows(evaluation, run->part, moments.cells[ROWS_CELL]);
    ledger_reserve(ledger, (size_t)run->part + 1);
    moments_merge(ledger_part(ledger, run->part), moments, 1);
    free(moments.cells);
    return ok;
}

const struct partial_table moments_table = {"moments",     false,        false,
                                            moments_width, save_moments, load_moments};
