/* The tables of a partial summary that count rows, and name their classes. */
#include "partial/tables.h"

bool count_rows(struct evaluation *evaluation, uint32_t part, double rows)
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

static bool load_skipped(struct evaluation *evaluation, const struct item_run *run,
                         struct error *error)
{
    (void)error;
    if (run->count != 1 || !is_index(run->items[0], MOST_ROWS))
        return false;
    parts_gaps(&evaluation->parts, run->part)->skipped += (uint64_t)run->items[0];
    return true;
}

const struct partial_table skipped_table = {"skipped", .without_rows = true, .width = skipped_width,
                                            .save = save_skipped, .load = load_skipped};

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

static bool load_labels(struct evaluation *evaluation, const struct item_run *run,
                        struct error *error)
{
    for (const double *item = run->items; item < run->items + 2 * run->count; item += 2) {
        if (!is_index(item[0], (double)run->label_count) ||
            !is_index(item[1], (double)place_count(evaluation->places.width)))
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

const struct partial_table labels_table = {"labels", .of_whole = true, .width = labels_width,
                                           .save = save_labels, .load = load_labels};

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
        uint32_t sides[] = {actual_of_key(key), predicted_of_key(key)};
        for (size_t side = 0; side < 2; side++)
            item[side] = evaluation->places.width ? sides[side] : save_label(saver, sides[side]);
        item[CELL_ROWS] = (double)tally->all.slots[i].count;
        /* Only when rounded are these the same for any number of threads. */
        if (evaluation->weighted) {
            item[CELL_WEIGHT] = sum_value(tally->all.masses[i].weight);
            item[CELL_SQUARES] = sum_value(tally->all.masses[i].squares);
        }
        save_item(saver, item);
    }
}

static bool load_cells(struct evaluation *evaluation, const struct item_run *run,
                       struct error *error)
{
    (void)error;
    const uint32_t *ours = evaluation->places.width ? run->places : run->labels;
    double count = evaluation->places.width ? (double)place_count(evaluation->places.width)
                                            : (double)run->label_count;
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

const struct partial_table cells_table = {"cells", .width = cells_width, .save = save_cells,
                                          .load = load_cells};
