#include "base/dictionary.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

static uint32_t *slot_for(const struct dictionary *dictionary, struct text text)
{
    for (size_t at = XXH3_64bits(text.data, text.length);; at++) {
        uint32_t *slot = &dictionary->slots[at & (dictionary->slot_count - 1)];
        if (*slot == NOT_FOUND || text_equal(dictionary->texts[*slot], text))
            return slot;
    }
}

static void grow_slots(struct dictionary *dictionary)
{
    free(dictionary->slots);
    dictionary->slot_count = MAXIMUM(16, 4 * dictionary->slot_count);
    dictionary->slots = allocate(dictionary->slot_count, sizeof *dictionary->slots);
    memset(dictionary->slots, 0xff, dictionary->slot_count * sizeof *dictionary->slots);
    for (uint32_t id = 0; id < dictionary->count; id++)
        *slot_for(dictionary, dictionary->texts[id]) = id;
}

uint32_t dictionary_add(struct dictionary *dictionary, struct text text)
{
    if (2 * dictionary->count >= dictionary->slot_count)
        grow_slots(dictionary);
    uint32_t *slot = slot_for(dictionary, text);
    if (*slot == NOT_FOUND) {
        RESERVE(dictionary->texts, dictionary->capacity, dictionary->count + 1);
        dictionary->texts[dictionary->count] = arena_copy(&dictionary->arena, text);
        *slot = (uint32_t)dictionary->count++;
    }
    return *slot;
}

uint32_t dictionary_find(const struct dictionary *dictionary, struct text text)
{
    return dictionary->count ? *slot_for(dictionary, text) : NOT_FOUND;
}

void dictionary_free(struct dictionary *dictionary)
{
    free(dictionary->texts);
    free(dictionary->slots);
    arena_free(&dictionary->arena);
    *dictionary = (struct dictionary){0};
}
