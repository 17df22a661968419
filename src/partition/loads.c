#include "partition/loads.h"

#include <stdlib.h>

enum { LOOKAHEAD = 24 };

/* The class of each row, with the rows of each group together. */
static uint32_t *classes_by_group(const struct numbering *groups, const uint32_t *class_of)
{
    size_t rows = 0, *next = allocate(groups->count, sizeof *next);
    for (size_t g = 0; g < groups->count; rows += groups->sizes[g++])
        next[g] = rows;
    uint32_t *sorted = allocate(rows, sizeof *sorted);
    for (size_t row = 0; row < rows; row++) {
        if (row + 2 * LOOKAHEAD < rows) {
            __builtin_prefetch(&next[groups->of_row[row + 2 * LOOKAHEAD]]);
            __builtin_prefetch(&sorted[next[groups->of_row[row + LOOKAHEAD]]], 1);
        }
        sorted[next[groups->of_row[row]]++] = class_of[row];
    }
    free(next);
    return sorted;
}

/* Writes a load for each class among the rows, and returns how many. `tally` stays zeroed. */
static size_t tally_classes(const uint32_t *classes, size_t rows, uint64_t *tally,
                            struct load *into)
{
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        into[count].measure = classes[row];
        count += tally[classes[row]]++ == 0;
    }
    for (size_t i = 0; i < count; i++) {
        into[i].rows = (float)tally[into[i].measure];
        tally[into[i].measure] = 0;
    }
    return count;
}

struct loads loads_create(const struct numbering *groups, const struct numbering *classes)
{
    size_t class_count = classes->count > 1 ? classes->count : 0, most = 0;
    for (size_t g = 0; g < groups->count; g++)
        most += MINIMUM(groups->sizes[g], class_count) + 1;
    struct loads loads = {groups, classes, allocate(most, sizeof *loads.list),
                          allocate(groups->count + 1, sizeof *loads.starts), class_count + 1};
    uint32_t *sorted = class_count ? classes_by_group(groups, classes->of_row) : NULL;
    uint64_t *tally = allocate_zeroed(class_count, sizeof *tally);
    size_t count = 0;
    for (size_t g = 0, row = 0; g < groups->count; row += groups->sizes[g++]) {
        loads.starts[g] = count;
        if (sorted)
            count += tally_classes(sorted + row, groups->sizes[g], tally, loads.list + count);
        loads.list[count++] = (struct load){(uint32_t)class_count, (float)groups->sizes[g]};
    }
    loads.starts[groups->count] = count;
    free(tally);
    free(sorted);
    return loads;
}

void loads_free(struct loads *loads)
{
    free(loads->list);
    free(loads->starts);
}
