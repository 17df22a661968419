#include "compare/alignment.h"

#include "base/digits.h"

#include <inttypes.h>
#include <stdlib.h>

static uint32_t in_slot(const struct entrant *entrant, size_t slot)
{
    return slot < entrant->slot_count ? entrant->slots[slot] : SLOT_ABSENT;
}

static bool ids_are_slots(const struct contest *contest)
{
    return contest->rules.model_column && contest->request.id;
}

static bool fail_on_absence(const struct contest *contest, const struct entrant *lacking,
                            size_t slot, struct error *error)
{
    const struct entrant *having = contest->entrants;
    while (in_slot(having, slot) == SLOT_ABSENT)
        having++;
    if (!ids_are_slots(contest))
        return fail(error,
                    "the model \"%.*s\" has %" PRIu64
                    " rows, but \"%.*s\" has only %" PRIu64 UNPAIRED_HINT,
                    TEXT_SHOWN(having->name), having->rows_read, TEXT_SHOWN(lacking->name),
                    lacking->rows_read);
    struct text id = text_after(contest->ids.texts[slot], sizeof(uint32_t));
    return fail(error,
                "the model \"%.*s\" has the id \"%.*s\", but \"%.*s\" lacks it%s" UNPAIRED_HINT,
                TEXT_SHOWN(having->name), TEXT_SHOWN(id), TEXT_SHOWN(lacking->name),
                contest->request.fold ? " in that fold" : "");
}

/* Afterwards an entrant's slots say, for each row, which row of its input it was. */
static void keep_slots(struct entrant *entrant, const size_t *kept, size_t count)
{
    size_t *positions = allocate(count, sizeof *positions);
    for (size_t i = 0; i < count; i++) {
        positions[i] = entrant->slots[kept[i]] - SLOT_FIRST_ROW;
        entrant->slots[i] = (uint32_t)kept[i];
    }
    struct rows picked = rows_picked(&entrant->rows, positions, count);
    rows_free(&entrant->rows);
    entrant->rows = picked;
    free(positions);
}

static bool order_by_slots(struct contest *contest, struct error *error)
{
    struct entrant *entrants = contest->entrants, *end = entrants + contest->count;
    size_t slots = 0, count = 0;
    for (struct entrant *own = entrants; own < end; own++)
        slots = MAXIMUM(slots, own->slot_count);
    size_t *kept = allocate(slots, sizeof *kept);
    for (size_t slot = 0; slot < slots; slot++) {
        bool skipped = false;
        for (struct entrant *own = entrants; own < end; own++) {
            if (in_slot(own, slot) == SLOT_ABSENT) {
                free(kept);
                return fail_on_absence(contest, own, slot, error);
            }
            skipped |= in_slot(own, slot) == SLOT_SKIPPED;
        }
        kept[count] = slot;
        count += !skipped;
    }
    for (struct entrant *own = entrants; count && own < end; own++)
        keep_slots(own, kept, count);
    free(kept);
    contest->skipped = slots - count;
    return count || fail(error, NO_ROW_LEFT);
}

bool align_rows(struct contest *contest, struct error *error)
{
    struct entrant *first = contest->entrants;
    for (struct entrant *own = first; own < first + contest->count; own++) {
        if (!own->rows_kept)
            return fail(error, "model \"%.*s\": " NO_ROW_LEFT, TEXT_SHOWN(own->name));
        contest->skipped += own->rows_read - own->rows_kept;
    }
    if (first->slots && !order_by_slots(contest, error))
        return false;
    /* Of models in the columns of one table, only the first has read what they share. */
    for (struct entrant *own = first + 1; own < first + contest->count; own++)
        for (enum row_vector vector = 0; vector < ROW_VECTORS; vector++)
            if (!own->rows.vectors[vector] && first->rows.vectors[vector]) {
                own->rows.vectors[vector] = first->rows.vectors[vector];
                own->borrowed |= 1U << vector;
            }
    return true;
}

static size_t first_difference(const struct rows *a, const struct rows *b, enum row_vector vector)
{
    size_t row = a->vectors[vector] == b->vectors[vector] ? a->count : 0;
    if (vector < ROW_WEIGHTS) {
        const uint32_t *x = a->vectors[vector], *y = b->vectors[vector];
        while (row < a->count && x[row] == y[row])
            row++;
    } else {
        const double *x = a->vectors[vector], *y = b->vectors[vector];
        while (row < a->count && x[row] == y[row])
            row++;
    }
    return row;
}

static void append_item(struct error *error, const struct contest *contest,
                        const struct entrant *entrant, enum row_vector vector, size_t row)
{
    const struct evaluation *evaluation = &contest->evaluation;
    struct buffer item = {0};
    if (vector >= ROW_WEIGHTS) {
        buffer_add_exact(&item, ((const double *)entrant->rows.vectors[vector])[row]);
    } else {
        uint32_t id = ((const uint32_t *)entrant->rows.vectors[vector])[row];
        id = vector == ROW_PLACES ? class_of_place(evaluation, id) : id;
        buffer_add(&item,
                   vector == ROW_PARTS ? contest->folds.texts[id] : evaluation->classes.names[id]);
    }
    error_append(error, "\"%.*s\" for \"%.*s\"", TEXT_SHOWN(buffer_text(&item)),
                 TEXT_SHOWN(entrant->name));
    buffer_free(&item);
}

struct mismatch {
    size_t row;
    const struct entrant *entrant;
    enum row_vector vector;
};

static bool fail_on_mismatch(const struct contest *contest, struct mismatch at, struct error *error)
{
    size_t slot = at.entrant->slots ? at.entrant->slots[at.row] : at.row;
    if (ids_are_slots(contest))
        error_set(error, "id \"%.*s\"",
                  TEXT_SHOWN(text_after(contest->ids.texts[slot], sizeof(uint32_t))));
    else
        error_set(error, "data row %zu%s", slot + 1,
                  contest->request.id ? " of the first file" : "");
    error_append(error, ": the %s is ",
                 at.vector == ROW_PARTS     ? "fold"
                 : at.vector == ROW_WEIGHTS ? "weight"
                                            : "truth");
    append_item(error, contest, contest->entrants, at.vector, at.row);
    error_append(error, " but ");
    append_item(error, contest, at.entrant, at.vector, at.row);
    error_append(error, at.vector == ROW_PARTS ? "; the models must share their folds"
                        : contest->request.id  ? UNPAIRED_HINT
                                               : UNPAIRED_HINT ", or for another order, --id");
    return false;
}

bool check_pairs(const struct contest *contest, struct error *error)
{
    static const enum row_vector shared[] = {ROW_ACTUAL_LABELS, ROW_PLACES, ROW_ACTUAL, ROW_WEIGHTS,
                                             ROW_PARTS};
    const struct entrant *baseline = contest->entrants;
    struct mismatch first = {.row = baseline->rows.count};
    for (size_t i = 1; !contest->rules.unpaired && i < contest->count; i++)
        for (size_t v = 0; v < COUNT_OF(shared); v++) {
            size_t row = first_difference(&baseline->rows, &baseline[i].rows, shared[v]);
            if (row < first.row)
                first = (struct mismatch){row, &baseline[i], shared[v]};
        }
    return !first.entrant || fail_on_mismatch(contest, first, error);
}
