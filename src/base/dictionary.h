/* Numbers distinct texts 0, 1, 2... in order of arrival. A zeroed dictionary is empty. */
#ifndef MLEVAL_BASE_DICTIONARY_H
#define MLEVAL_BASE_DICTIONARY_H

#include "base/arena.h"

#include <stdint.h>

#define NOT_FOUND UINT32_MAX

struct dictionary {
    struct text *texts;
    size_t count, capacity;
    uint32_t *slots;
    size_t slot_count;
    struct arena arena;
};

uint32_t dictionary_add(struct dictionary *dictionary, struct text text);
uint32_t dictionary_find(const struct dictionary *dictionary, struct text text);
void dictionary_free(struct dictionary *dictionary);

#endif
