/* The tables of a partial summary that have an item for each row, or under --approx each bin. */
#include "eval/keeping.h"
#include "eval/rankings.h"
#include "metrics/losses.h"
#include "metrics/residuals.h"
#include "partial/tables.h"

#include <stdlib.h>

static struct handful part_of(const struct evaluation *evaluation, size_t pile, uint32_t part)
{
    return pile_part(&evaluation->store.piles[pile], part);
}

/* NULL if the merge has no use for the pile. */
static void *room_in(struct evaluation *evaluation, size_t pile, const struct item_run *run)
{
    struct pile *own = &evaluation->store.piles[pile];
    return own->item_size ? pile_extend(own, run->count, evaluation->parts.key_count, run->part)
                          : NULL;
}

static bool kept_rows(const struct evaluation *evaluation, unsigned kept, enum prediction of)
{
    return evaluation->family->prediction == of && reads_every_row(evaluation, kept) &&
           !evaluation->request->approx;
}

/* Lists the columns that an item has, in order, and returns their number. */
static size_t list_columns(const struct evaluation *evaluation, unsigned kept,
                           enum kept_column *columns)
{
    static const enum kept_column order[] = {KEPT_ERRORS, KEPT_ACTUAL, KEPT_PREDICTED,
                                             KEPT_WEIGHTS};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (order[i] == KEPT_WEIGHTS ? evaluation->weighted : kept & KEEPS(order[i]))
            columns[count++] = order[i];
    return count;
}

static size_t values_width(const struct evaluation *evaluation, unsigned kept)
{
    enum kept_column columns[KEPT_COLUMNS];
    return kept_rows(evaluation, kept, PREDICTS_NUMBERS) ? list_columns(evaluation, kept, columns)
                                                         : 0;
}

static void save_values(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                        double *item)
{
    enum kept_column columns[KEPT_COLUMNS];
    struct handful values[KEPT_COLUMNS] = {{0}};
    size_t width = list_columns(evaluation, evaluation->needs, columns);
    for (size_t field = 0; field < width; field++)
        values[field] = part_of(evaluation, columns[field], part);
    for (size_t row = 0; row < values[0].count; row++) {
        for (size_t field = 0; field < width; field++)
            item[field] = ((const double *)values[field].items)[row];
        save_item(saver, item);
    }
}

static bool load_values(struct evaluation *evaluation, const struct item_run *run,
                        struct error *error)
{
    (void)error;
    enum kept_column columns[KEPT_COLUMNS];
    size_t width = list_columns(evaluation, evaluation->available, columns);
    for (size_t field = 0; field < width; field++) {
        enum kept_column column = columns[field];
        double *values = room_in(evaluation, column, run);
        for (size_t row = 0; values && row < run->count; row++) {
            double value = values[row] = run->items[row * width + field];
            if (!(column == KEPT_ERRORS    ? value >= 0
                  : column == KEPT_WEIGHTS ? is_weight(value)
                                           : isfinite(value)))
                return false;
        }
    }
    return true;
}

const struct partial_table values_table = {"values", .width = values_width, .save = save_values,
                                           .load = load_values};

static size_t side_width(const struct evaluation *evaluation, unsigned kept)
{
    return kept_rows(evaluation, kept, PREDICTS_SCORES) && !(kept & EVERY_CLASS)
               ? 1 + evaluation->weighted
               : 0;
}

static void save_side(struct saver *saver, bool weighted, struct handful side, double *item)
{
    for (size_t i = 0; i < side.count; i++) {
        const struct keyed *keyed = side.items;
        item[0] = number_of_key(weighted ? keyed[i].key : ((const uint64_t *)side.items)[i]);
        if (weighted)
            item[1] = keyed[i].number;
        save_item(saver, item);
    }
}

static bool load_side(void *room, const struct item_run *run)
{
    bool ok = true;
    for (size_t i = 0; room && i < run->count; i++) {
        const double *item = run->items + i * run->width;
        ok &= isfinite(item[0]) && (run->width == 1 || (is_weight(item[1]) && item[1] > 0));
        if (run->width == 1)
            ((uint64_t *)room)[i] = key_of_number(item[0]);
        else
            ((struct keyed *)room)[i] = (struct keyed){key_of_number(item[0]), .number = item[1]};
    }
    return ok;
}

#define SIDE_TABLE(name, pile)                                                                     \
    static void save_##name(struct saver *saver, const struct evaluation *evaluation,              \
                            uint32_t part, double *item)                                           \
    {                                                                                              \
        save_side(saver, evaluation->weighted, part_of(evaluation, pile, part), item);             \
    }                                                                                              \
    static bool load_##name(struct evaluation *evaluation, const struct item_run *run,             \
                            struct error *error)                                                   \
    {                                                                                              \
        (void)error;                                                                               \
        return load_side(room_in(evaluation, pile, run), run);                                     \
    }                                                                                              \
    const struct partial_table name##_table = {#name, .width = side_width, .save = save_##name,    \
                                               .load = load_##name}

SIDE_TABLE(negatives, NEGATIVE_PILE);
SIDE_TABLE(positives, POSITIVE_PILE);

static size_t scores_width(const struct evaluation *evaluation, unsigned kept)
{
    return kept_rows(evaluation, kept, PREDICTS_SCORES) && kept & EVERY_CLASS
               ? 1 + evaluation->places.width + evaluation->weighted
               : 0;
}

static void save_scores(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                        double *item)
{
    size_t width = evaluation->places.width;
    struct handful places = part_of(evaluation, PLACE_PILE, part);
    const double *scores = part_of(evaluation, SCORE_PILE, part).items,
                 *weights = part_of(evaluation, WEIGHT_PILE, part).items;
    for (size_t row = 0; row < places.count; row++) {
        item[0] = ((const uint32_t *)places.items)[row];
        memcpy(item + 1, scores + row * width, width * sizeof *item);
        if (weights)
            item[1 + width] = weights[row];
        save_item(saver, item);
    }
}

static bool load_scores(struct evaluation *evaluation, const struct item_run *run,
                        struct error *error)
{
    (void)error;
    size_t width = evaluation->places.width;
    uint32_t *places = room_in(evaluation, PLACE_PILE, run);
    double *scores = room_in(evaluation, SCORE_PILE, run),
           *weights = room_in(evaluation, WEIGHT_PILE, run);
    bool ok = true;
    for (size_t row = 0; ok && places && row < run->count; row++) {
        const double *item = run->items + row * run->width;
        ok = is_index(item[0], (double)width) &&
             (!weights || is_weight(weights[row] = item[1 + width]));
        places[row] = ok ? run->places[(size_t)item[0]] : 0;
        for (size_t place = 0; place < width; place++)
            ok &= isfinite(scores[row * width + run->places[place]] = item[1 + place]) != 0;
    }
    return ok;
}

const struct partial_table scores_table = {"scores", .width = scores_width, .save = save_scores,
                                           .load = load_scores};

static bool matches_ledger(const struct pile *pile, const struct evaluation *evaluation)
{
    const struct ledger *ledger = &evaluation->store.ledger;
    if (!pile->item_size || pile->count != evaluation->rows || !pile->parts)
        return !pile->item_size || pile->count == evaluation->rows;
    size_t *counts = allocate_zeroed(parts_count(&evaluation->parts), sizeof *counts);
    for (size_t i = 0; i < pile->count; i++)
        counts[pile->parts[i]]++;
    uint32_t part = 0;
    while (part < ledger->part_count &&
           (double)counts[part] == ledger_part(ledger, part).cells[ROWS_CELL])
        part++;
    free(counts);
    return part == ledger->part_count;
}

bool has_every_row(const struct evaluation *evaluation)
{
    size_t piles = evaluation->family->prediction == PREDICTS_NUMBERS
                       ? KEPT_COLUMNS
                       : keeps_whole_rows(evaluation);
    for (size_t i = 0; i < piles; i++)
        if (!matches_ledger(&evaluation->store.piles[i], evaluation))
            return false;
    return true;
}

enum { BIN_LAYER, BIN_LOW, BIN_COARSENESS, BIN_NEGATIVES, BIN_POSITIVES, BIN_FIELDS };

static size_t bins_width(const struct evaluation *evaluation, unsigned kept)
{
    return evaluation->request->approx && reads_every_row(evaluation, kept) ? BIN_FIELDS : 0;
}

static void save_bins(struct saver *saver, const struct evaluation *evaluation, uint32_t part,
                      double *item)
{
    const struct sketch *sketch = &evaluation->store.sketch;
    for (size_t layer = 0; layer < sketch->layers; layer++) {
        const struct histogram *histogram = &sketch->histograms[part * sketch->layers + layer];
        for (size_t i = 0; i < histogram->count; i++) {
            struct band band = histogram_band(histogram, i);
            item[BIN_LAYER] = (double)layer;
            item[BIN_LOW] = band.low;
            item[BIN_COARSENESS] = band.coarseness;
            item[BIN_NEGATIVES] = band.weights[0];
            item[BIN_POSITIVES] = band.weights[1];
            save_item(saver, item);
        }
    }
}

static bool load_bins(struct evaluation *evaluation, const struct item_run *run,
                      struct error *error)
{
    (void)error;
    struct sketch *sketch = &evaluation->store.sketch;
    for (size_t i = 0; sketch->layers && i < run->count; i++) {
        const double *item = run->items + i * BIN_FIELDS;
        if (!is_index(item[BIN_LAYER], (double)sketch->layers) || !(item[BIN_LOW] > -INFINITY) ||
            !is_index(item[BIN_COARSENESS], COARSEST + 1) || !(item[BIN_NEGATIVES] >= 0) ||
            !(item[BIN_POSITIVES] >= 0) || item[BIN_NEGATIVES] + item[BIN_POSITIVES] == 0)
            return false;
        size_t layer = sketch->layers > 1 ? run->places[(size_t)item[BIN_LAYER]] : 0;
        struct histogram *histogram = sketch_histogram(sketch, run->part, layer);
        if (i + ADDITIONS_AHEAD < run->count)
            histogram_expect(histogram, item[ADDITIONS_AHEAD * BIN_FIELDS + BIN_LOW]);
        histogram_add(histogram, (struct band){item[BIN_LOW],
                                               (uint32_t)item[BIN_COARSENESS],
                                               {item[BIN_NEGATIVES], item[BIN_POSITIVES]}});
    }
    return true;
}

const struct partial_table bins_table = {"bins", .width = bins_width, .save = save_bins,
                                         .load = load_bins};
