/* Rows sorted into classes or groups, which are numbered in order of first appearance. Numbers
 * therefore depend on the rows alone: not on threads, nor on how texts sort. */
#ifndef MLEVAL_PARTITION_NUMBERING_H
#define MLEVAL_PARTITION_NUMBERING_H

#include <stddef.h>
#include <stdint.h>

struct numbering {
    uint32_t *of_row; /* may be NULL if the count is 1 */
    uint64_t *sizes;
    size_t count;
};

/* Sets the sizes, for rows that are already numbered in order. */
void numbering_count(struct numbering *numbering, size_t rows, size_t count);

/* Numbers the rows in order and sets the sizes. Their present numbers, which pass through `map`
 * unless it is NULL, are below `count`. Returns the old number of each new one, to be freed. */
uint32_t *numbering_renumber(struct numbering *numbering, size_t rows, const uint32_t *map,
                             size_t count);

void numbering_free(struct numbering *numbering);

#endif
