#include "base/arena.h"

#include "base/memory.h"

#include <stdlib.h>

enum { FIRST_PAGE = 1 << 10, LARGEST_PAGE = 4 << 20 };

struct arena_page {
    struct arena_page *previous;
    char bytes[];
};

struct text arena_copy(struct arena *arena, struct text text)
{
    if (arena->used + text.length >= arena->capacity) {
        arena->capacity = MINIMUM(2 * arena->capacity + FIRST_PAGE, LARGEST_PAGE) + text.length;
        struct arena_page *page = allocate(1, sizeof *page + arena->capacity);
        page->previous = arena->page;
        arena->page = page;
        arena->used = 0;
    }
    char *copy = arena->page->bytes + arena->used;
    if (text.length)
        memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    arena->used += text.length + 1;
    return (struct text){copy, text.length};
}

void arena_free(struct arena *arena)
{
    while (arena->page) {
        struct arena_page *previous = arena->page->previous;
        free(arena->page);
        arena->page = previous;
    }
    *arena = (struct arena){0};
}
