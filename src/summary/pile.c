#include "summary/pile.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *pile_room(struct pile *pile, size_t count, bool parted)
{
    RESERVE(pile->items, pile->capacity, (pile->count + count) * pile->item_size);
    if (parted)
        RESERVE(pile->parts, pile->part_capacity, pile->count + count);
    return pile->items + pile->count * pile->item_size;
}

void pile_add(struct pile *pile, const void *items, const uint32_t *parts, size_t count)
{
    if (!count)
        return;
    memcpy(pile_room(pile, count, parts), items, count * pile->item_size);
    if (parts)
        memcpy(pile->parts + pile->count, parts, count * sizeof *parts);
    pile->count += count;
}

void *pile_extend(struct pile *pile, size_t count, bool parted, uint32_t part)
{
    void *room = pile_room(pile, count, parted);
    for (size_t i = 0; parted && i < count; i++)
        pile->parts[pile->count + i] = part;
    pile->count += count;
    return room;
}

ALWAYS_INLINE void deal(const struct pile *pile, size_t size, size_t *next, char *dealt)
{
    for (size_t i = 0; i < pile->count; i++)
        memcpy(dealt + next[pile->parts[i]]++ * size, pile->items + i * size, size);
}

void pile_settle(struct pile *pile, size_t part_count)
{
    size_t *starts = pile->starts = allocate_zeroed(part_count + 2, sizeof *starts);
    if (!pile->parts) {
        for (size_t part = 1; part <= part_count; part++)
            starts[part] = pile->count;
        return;
    }
    /* Counted two places up, each start is moved one down by dealing out the part before it. */
    for (size_t i = 0; i < pile->count; i++)
        starts[pile->parts[i] + 2]++;
    for (size_t part = 2; part <= part_count; part++)
        starts[part] += starts[part - 1];
    char *dealt = allocate(pile->count, pile->item_size);
    if (pile->item_size == sizeof(double))
        deal(pile, sizeof(double), starts + 1, dealt);
    else
        deal(pile, pile->item_size, starts + 1, dealt);
    free(pile->items);
    free(pile->parts);
    pile->items = dealt;
    pile->parts = NULL;
}

static size_t part_size(const struct pile *pile, uint32_t part)
{
    return pile->starts[part + 1] - pile->starts[part];
}

struct handful pile_take(const struct pile *pile, struct part_list parts)
{
    size_t size = pile->item_size, count = 0;
    if (!pile->count)
        return (struct handful){0};
    for (size_t i = 0; i < parts.count; i++)
        count += part_size(pile, parts.parts[i]);
    if (parts.count == 1)
        return (struct handful){pile->items + pile->starts[parts.parts[0]] * size, count, false};
    char *copy = allocate(count, size), *end = copy;
    for (size_t i = 0; i < parts.count; i++)
        end = mempcpy(end, pile->items + pile->starts[parts.parts[i]] * size,
                      part_size(pile, parts.parts[i]) * size);
    return (struct handful){copy, count, true};
}

void handful_free(struct handful *handful)
{
    if (handful->copied)
        free(handful->items);
    *handful = (struct handful){0};
}

void pile_free(struct pile *pile)
{
    free(pile->items);
    free(pile->parts);
    free(pile->starts);
}
