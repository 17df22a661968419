#include "partition/roster.h"

#include "base/memory.h"

#include <stdlib.h>

enum { LOOKAHEAD = 24, FEWEST_SLOTS = 1024 };

struct __attribute__((packed)) roster_slot {
    uint64_t hash;
    uint32_t rank; /* from 1, and 0 in an empty slot */
};

static struct roster_slot *slot_for(const struct roster *roster, uint64_t hash)
{
    for (size_t at = hash;; at++) {
        struct roster_slot *slot = &roster->slots[at & (roster->slot_count - 1)];
        if (slot->hash == hash || !slot->rank)
            return slot;
    }
}

static void grow(struct roster *roster)
{
    struct roster old = *roster;
    roster->slot_count = MAXIMUM(FEWEST_SLOTS, 2 * old.slot_count);
    roster->slots = allocate_zeroed(roster->slot_count, sizeof *roster->slots);
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].rank)
            *slot_for(roster, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

void roster_number(struct roster *roster, const uint64_t *hashes, size_t count, uint32_t *numbers)
{
    while (2 * (roster->count + count) > roster->slot_count)
        grow(roster);
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count)
            __builtin_prefetch(&roster->slots[hashes[i + LOOKAHEAD] & (roster->slot_count - 1)]);
        struct roster_slot *slot = slot_for(roster, hashes[i]);
        if (!slot->rank)
            *slot = (struct roster_slot){hashes[i], (uint32_t)++roster->count};
        numbers[i] = slot->rank - 1;
    }
}

void roster_free(struct roster *roster)
{
    free(roster->slots);
    *roster = (struct roster){0};
}
