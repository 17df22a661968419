#include "report/grid.h"

#include <stdlib.h>

size_t grid_add_column(struct grid *grid, struct text name, enum grid_kind kind)
{
    grid->columns = reallocate(grid->columns, grid->column_count + 1, sizeof *grid->columns);
    grid->columns[grid->column_count] = (struct grid_column){.name = name, .kind = kind};
    return grid->column_count++;
}

size_t grid_add_rows(struct grid *grid, size_t count)
{
    size_t first = grid->rows;
    grid->rows += count;
    if (grid->rows <= grid->capacity)
        return first;
    grid->capacity = MAXIMUM(grid->rows, 2 * grid->capacity);
    for (size_t i = 0; i < grid->column_count; i++) {
        struct grid_column *column = &grid->columns[i];
        if (column->kind == GRID_KEYS)
            column->keys = reallocate(column->keys, grid->capacity, sizeof *column->keys);
        else
            column->numbers = reallocate(column->numbers, grid->capacity, sizeof *column->numbers);
    }
    return first;
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < grid->column_count; i++) {
        free(grid->columns[i].keys);
        free(grid->columns[i].numbers);
    }
    free(grid->columns);
    arena_free(&grid->texts);
    buffer_free(&grid->heading);
    buffer_free(&grid->notes);
    *grid = (struct grid){0};
}
