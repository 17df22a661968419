#include "partition/sorting.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <stdlib.h>

static void clear_sizes(struct sorting *sorting, size_t count)
{
    free(sorting->sizes);
    sorting->sizes = allocate_zeroed(count, sizeof *sorting->sizes);
}

void sorting_count(struct sorting *sorting, size_t rows, size_t count)
{
    clear_sizes(sorting, count);
    sorting->count = count;
    if (count == 1)
        sorting->sizes[0] = rows;
    for (size_t row = 0; count > 1 && row < rows; row++)
        sorting->sizes[sorting->of_row[row]]++;
}

uint32_t *sorting_renumber(struct sorting *sorting, size_t rows, const uint32_t *map, size_t count)
{
    clear_sizes(sorting, count);
    uint64_t *sizes = sorting->sizes;
    uint32_t *numbers = sorting->of_row, *old_of_new = allocate(count, sizeof *old_of_new);
    uint32_t *ranks = allocate_zeroed(count, sizeof *ranks), seen = 0;
    for (size_t row = 0; row < rows; row++) {
        uint32_t old = map ? map[numbers[row]] : numbers[row];
        if (UNLIKELY(!ranks[old])) {
            old_of_new[seen] = old;
            ranks[old] = ++seen;
        }
        numbers[row] = ranks[old] - 1;
        sizes[ranks[old] - 1]++;
    }
    sorting->count = seen;
    free(ranks);
    return old_of_new;
}

void sorting_free(struct sorting *sorting)
{
    free(sorting->of_row);
    free(sorting->sizes);
}
