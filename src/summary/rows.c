#include "summary/rows.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

size_t rows_item_size(const struct rows *rows, enum row_vector vector)
{
    if (vector < ROW_WEIGHTS)
        return sizeof(uint32_t);
    return sizeof(double) * (vector == ROW_SCORES ? rows->width : 1);
}

struct rows rows_slice(const struct rows *rows, size_t from, size_t count)
{
    struct rows slice = *rows;
    slice.count = count;
    slice.first += from;
    for (enum row_vector vector = 0; vector < ROW_VECTORS; vector++)
        if (rows->vectors[vector])
            slice.vectors[vector] =
                (char *)rows->vectors[vector] + from * rows_item_size(rows, vector);
    return slice;
}

struct rows rows_picked(const struct rows *rows, const size_t *positions, size_t count)
{
    struct rows picked = {count, .width = rows->width, .positive = rows->positive};
    for (enum row_vector vector = 0; vector < ROW_VECTORS; vector++) {
        const char *items = rows->vectors[vector];
        size_t size = rows_item_size(rows, vector);
        char *copy = picked.vectors[vector] = items ? allocate(count, size) : NULL;
        for (size_t i = 0; items && i < count; i++)
            memcpy(copy + i * size, items + positions[i] * size, size);
    }
    return picked;
}

void rows_free(struct rows *rows)
{
    for (enum row_vector vector = 0; vector < ROW_VECTORS; vector++)
        free(rows->vectors[vector]);
    *rows = (struct rows){0};
}
