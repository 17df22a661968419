#include "compare/enrolment.h"

#include <stdlib.h>

enum { MOST_MODELS = 10000 };
#define MOST_ROWS (UINT32_MAX - SLOT_FIRST_ROW)

static uint32_t fold_of_part(struct enrolment *enrolment, uint32_t part)
{
    const struct parts *parts = enrolment->parts;
    EXTEND_ZEROED(enrolment->fold_of_part, enrolment->part_count, enrolment->part_capacity,
                  (size_t)part + 1);
    if (!enrolment->fold_of_part[part]) {
        uint32_t id = parts_id(parts, part, 0);
        struct text name = id == MISSING_LABEL ? text_of("") : labels_text(parts->values[0], id);
        enrolment->fold_of_part[part] = dictionary_add(&enrolment->contest->folds, name) + 1;
    }
    return enrolment->fold_of_part[part] - 1;
}

/* Gives the rows the contest's folds. With scores, places stand for the actual labels, which the
 * contest's evaluation must have seen. */
static void translate(struct enrolment *enrolment, struct rows *rows)
{
    struct evaluation *evaluation = &enrolment->contest->evaluation;
    for (size_t i = 0; rows->parts && i < rows->count; i++)
        rows->parts[i] = fold_of_part(enrolment, rows->parts[i]);
    if (!rows->scores)
        return;
    for (size_t i = 0; enrolment->parts != &evaluation->parts && i < rows->count; i++)
        place_of_label(&evaluation->places, evaluation->labels, rows->actual_labels[i]);
    rows->actual_labels = NULL;
}

static void append_rows(struct entrant *entrant, const struct rows *rows)
{
    for (enum row_vector vector = 0; vector < ROW_VECTORS; vector++) {
        struct pile *pile = &entrant->vectors[vector];
        pile->item_size = rows_item_size(rows, vector);
        pile_add(pile, rows->vectors[vector], NULL, rows->vectors[vector] ? rows->count : 0);
    }
}

/* Counts a row as read. False if its slot was filled already. */
static bool fill_slot(struct entrant *entrant, size_t slot, bool skipped)
{
    EXTEND_ZEROED(entrant->slots, entrant->slot_count, entrant->slot_capacity, slot + 1);
    bool was_free = entrant->slots[slot] == SLOT_ABSENT;
    entrant->slots[slot] = skipped ? SLOT_SKIPPED : (uint32_t)(SLOT_FIRST_ROW + entrant->rows_kept);
    entrant->rows_read++;
    entrant->rows_kept += !skipped;
    return was_free;
}

static bool is_too_long(struct batch *batch)
{
    if (batch->first_row + batch->count > MOST_ROWS)
        batch_reject(batch, 0, NO_COLUMN, "there are more than the limit of 4,294,967,293 rows");
    return batch->rejected;
}

static struct text id_of_row(struct enrolment *enrolment, struct batch *batch, size_t row)
{
    return batch_id(batch, row, enrolment->id_column, &enrolment->id_room);
}

void note_tested_ids(struct enrolment *enrolment, struct batch *batch)
{
    for (size_t row = 0; enrolment->id_column != NO_COLUMN && row < batch->count; row++)
        dictionary_add(&enrolment->contest->tested, id_of_row(enrolment, batch, row));
}

void enrol_batch(struct enrolment *enrolment, struct entrant *entrant, struct batch *batch,
                 struct decoded *decoded, const uint32_t *slots)
{
    const struct contest *contest = enrolment->contest;
    if (is_too_long(batch))
        return;
    translate(enrolment, &decoded->rows);
    append_rows(entrant, &decoded->rows);
    if (contest->rules.unpaired || !(contest->request.id || contest->request.input.skip_missing)) {
        entrant->rows_read += batch->count;
        entrant->rows_kept += decoded->rows.count;
        return;
    }
    for (size_t row = 0; row < batch->count; row++)
        fill_slot(entrant, slots ? slots[row] : batch->first_row + row,
                  decoded->dropped && decoded->dropped[row]);
}

static struct entrant *entrant_of_row(struct enrolment *enrolment, struct batch *batch, size_t row)
{
    struct contest *contest = enrolment->contest;
    struct text name = batch_value(batch, row, enrolment->model_column);
    uint32_t model = dictionary_add(&enrolment->models, name);
    if (!name.length)
        batch_reject(batch, row, enrolment->model_column, "the model has no name");
    else if (model >= MOST_MODELS)
        batch_reject(batch, row, enrolment->model_column,
                     "there are more than the limit of 10,000 models");
    else
        return model < contest->count ? &contest->entrants[model] : add_entrant(contest, name);
    return NULL;
}

/* An id may come once in each fold, as repeated cross-validation has it. */
static uint32_t number_id(struct enrolment *enrolment, struct text id, uint32_t fold)
{
    enrolment->key.length = 0;
    buffer_add(&enrolment->key, (struct text){(const char *)&fold, sizeof fold});
    buffer_add(&enrolment->key, id);
    return dictionary_add(&enrolment->contest->ids, buffer_text(&enrolment->key));
}

static void check_id(struct enrolment *enrolment, struct batch *batch, size_t row, size_t slot)
{
    struct text id = id_of_row(enrolment, batch, row);
    uint32_t number = number_id(enrolment, id, 0);
    RESERVE(enrolment->id_of_slot, enrolment->id_capacity, slot + 1);
    if (slot == enrolment->id_count)
        enrolment->id_of_slot[enrolment->id_count++] = number;
    struct text known = enrolment->contest->ids.texts[enrolment->id_of_slot[slot]];
    if (enrolment->id_of_slot[slot] != number)
        batch_reject(batch, row, enrolment->id_column,
                     "the id is \"%.*s\", but the same row of another model has \"%.*s\"; pair the "
                     "rows with --id" UNPAIRED_HINT,
                     TEXT_SHOWN(id), TEXT_SHOWN(text_after(known, sizeof(uint32_t))));
}

static void place_row(struct enrolment *enrolment, struct entrant *entrant, struct batch *batch,
                      size_t row, uint32_t fold, bool skipped)
{
    const struct contest *contest = enrolment->contest;
    if (contest->rules.unpaired) {
        entrant->rows_read++;
        entrant->rows_kept += !skipped;
    } else if (contest->request.id) {
        struct text id = id_of_row(enrolment, batch, row);
        if (!fill_slot(entrant, number_id(enrolment, id, fold), skipped))
            batch_reject(batch, row, enrolment->id_column, "the id \"%.*s\" is repeated",
                         TEXT_SHOWN(id));
    } else {
        if (enrolment->id_column != NO_COLUMN)
            check_id(enrolment, batch, row, entrant->rows_read);
        fill_slot(entrant, entrant->rows_read, skipped);
    }
}

void enrol_by_column(struct enrolment *enrolment, struct batch *batch, struct decoded *decoded)
{
    struct rows *rows = &decoded->rows;
    if (is_too_long(batch))
        return;
    translate(enrolment, rows);
    for (size_t row = 0, kept = 0; row < batch->count; row++) {
        struct entrant *entrant = entrant_of_row(enrolment, batch, row);
        if (!entrant)
            return;
        bool skipped = decoded->dropped && decoded->dropped[row];
        uint32_t fold = !rows->parts ? 0
                        : skipped    ? fold_of_part(enrolment, decoded->skipped_parts[row - kept])
                                     : rows->parts[kept];
        place_row(enrolment, entrant, batch, row, fold, skipped);
        if (!skipped) {
            struct rows one = rows_slice(rows, kept++, 1);
            append_rows(entrant, &one);
        }
    }
}

void enrolment_free(struct enrolment *enrolment)
{
    free(enrolment->fold_of_part);
    dictionary_free(&enrolment->models);
    free(enrolment->id_of_slot);
    buffer_free(&enrolment->key);
    buffer_free(&enrolment->id_room);
}
