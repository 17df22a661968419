/* Items of one size that must all be kept, each in a part. */
#ifndef MLEVAL_SUMMARY_PILE_H
#define MLEVAL_SUMMARY_PILE_H

#include "summary/rows.h"

#include <stdbool.h>

/* Set the item size, a multiple of 4, and zero the rest. */
struct pile {
    size_t item_size;
    char *items;
    uint32_t *parts; /* NULL if there is only one, and once settled */
    size_t count, capacity, part_capacity;
    size_t *starts; /* once settled: where each part's items begin, and at last where all end */
};

/* Room for more items, and for their parts too if `parted`. The caller adds to `count`. */
void *pile_room(struct pile *pile, size_t count, bool parted);
void pile_add(struct pile *pile, const void *items, const uint32_t *parts, size_t count);

/* Adds items that the caller is to fill in, all of one part. */
void *pile_extend(struct pile *pile, size_t count, bool parted, uint32_t part);

/* Brings each part's items together, keeping their order. */
void pile_settle(struct pile *pile, size_t part_count);

/* Items of some parts: in the pile itself if they are of one part, or else a copy. */
struct handful {
    void *items;
    size_t count;
    bool copied;
};

struct handful pile_take(const struct pile *pile, struct part_list parts);
void handful_free(struct handful *handful);

/* Never a copy. */
static inline struct handful pile_part(const struct pile *pile, uint32_t part)
{
    return pile_take(pile, (struct part_list){&part, 1});
}

void pile_free(struct pile *pile);

#endif
