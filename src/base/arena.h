/* Many small texts that stay in place and are freed together. A zeroed arena is empty. */
#ifndef MLEVAL_BASE_ARENA_H
#define MLEVAL_BASE_ARENA_H

#include "base/text.h"

struct arena {
    struct arena_page *page;
    size_t used, capacity;
};

/* The copy ends in a NUL. */
struct text arena_copy(struct arena *arena, struct text text);
void arena_free(struct arena *arena);

#endif
