#include "partition/render.h"

#include "base/digits.h"
#include "partition/bytes.h"

#include <stdlib.h>

struct added_cell *cells_of_parts(const struct plan *plan)
{
    struct added_cell *cells = allocate_zeroed(plan->part_count, sizeof *cells);
    struct buffer text = {0};
    for (uint32_t part = 0; part < plan->part_count; part++) {
        text.length = 0;
        buffer_add_byte(&text, table_layout(plan->table)->dialect.separator);
        if (is_holdout(plan->scheme))
            buffer_add_string(&text, role_name(part));
        else
            buffer_add_whole(&text, plan_fold_number(plan, part));
        memcpy(cells[part].bytes, text.data, text.length);
        cells[part].length = (uint8_t)text.length;
    }
    buffer_free(&text);
    return cells;
}

static char *start_rendering(struct rendering *into, size_t rows, size_t bytes)
{
    RESERVE(into->lengths, into->capacity, rows);
    into->bytes.length = 0;
    return buffer_room(&into->bytes, bytes + SHORT_ROW);
}

/* Whether a row is wanted is random, so a short one is always copied and then perhaps kept. */
void render_selected(struct rendering *into, const struct row_bytes *rows, const uint32_t *parts,
                     size_t count, struct part_range range)
{
    char *at = start_rendering(into, count, rows->bytes);
    const struct row *list = rows->list;
    uint32_t *length = into->lengths;
    for (size_t i = 0; i < count; i++) {
        uint32_t wanted = range_has(range, parts[i]);
        *length = list[i].length & -wanted;
        at = copy_padded(at, (struct text){list[i].data, *length});
        length += wanted;
    }
    into->count = (size_t)(length - into->lengths);
    into->bytes.length = (size_t)(at - into->bytes.data);
}

void render_labelled(struct rendering *into, const struct row_bytes *rows, const uint32_t *parts,
                     size_t count, const struct added_cell *cells, size_t draws, size_t stride)
{
    char *at = start_rendering(into, count, rows->bytes + count * draws * sizeof *cells);
    const struct row *list = rows->list;
    uint32_t *length = into->lengths;
    for (size_t i = 0; i < count; i++) {
        if (parts[i] == NO_PART)
            continue;
        struct row row = list[i];
        char *start = at;
        at = copy_padded(at, (struct text){row.data, row.cut});
        for (size_t draw = 0; draw < draws; draw++) {
            const struct added_cell *cell = &cells[parts[draw * stride + i]];
            memcpy(at, cell, sizeof *cell);
            at += cell->length;
        }
        size_t tail = row.length - row.cut;
        if (tail <= sizeof(uint64_t))
            memcpy(at, row.data + row.cut, sizeof(uint64_t));
        else
            memcpy(at, row.data + row.cut, tail);
        at += tail;
        *length++ = (uint32_t)(at - start);
    }
    into->count = (size_t)(length - into->lengths);
    into->bytes.length = (size_t)(at - into->bytes.data);
}

void rendering_free(struct rendering *rendering)
{
    buffer_free(&rendering->bytes);
    free(rendering->lengths);
}
