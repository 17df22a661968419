#include "summary/rows.h"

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
