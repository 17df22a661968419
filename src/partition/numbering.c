#include "partition/numbering.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <stdlib.h>

static void clear_sizes(struct numbering *numbering, size_t count)
{
    free(numbering->sizes);
    numbering->sizes = allocate_zeroed(count, sizeof *numbering->sizes);
}

void numbering_count(struct numbering *numbering, size_t rows, size_t count)
{
    clear_sizes(numbering, count);
    numbering->count = count;
    if (count == 1)
        numbering->sizes[0] = rows;
    for (size_t row = 0; count > 1 && row < rows; row++)
        numbering->sizes[numbering->of_row[row]]++;
}

uint32_t *numbering_renumber(struct numbering *numbering, size_t rows, const uint32_t *map,
                             size_t count)
{
    clear_sizes(numbering, count);
    uint64_t *sizes = numbering->sizes;
    uint32_t *numbers = numbering->of_row, *old_of_new = allocate(count, sizeof *old_of_new);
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
    numbering->count = seen;
    free(ranks);
    return old_of_new;
}

void numbering_free(struct numbering *numbering)
{
    free(numbering->of_row);
    free(numbering->sizes);
}
