#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, LARGE_ALLOCATION = 2 * HUGE_PAGE };

static void (*exhaustion_handler)(void);

void on_out_of_memory(void (*handler)(void))
{
    exhaustion_handler = handler;
}

void out_of_memory(void)
{
    if (exhaustion_handler)
        exhaustion_handler();
    abort();
}

static size_t bytes_for(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        out_of_memory();
    return bytes ? bytes : 1;
}

static void *checked(void *memory, size_t bytes)
{
    if (!memory)
        out_of_memory();
#ifdef MADV_HUGEPAGE
    /* Faulting in small pages costs more than most of the work done on them. The advice covers
     * the allocator's own header too: a mapping split in two could not be grown in place. */
    if (bytes >= LARGE_ALLOCATION) {
        size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - lead, bytes + lead + sizeof(size_t), MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return reallocate(NULL, count, size);
}

void *allocate_zeroed(size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(calloc(1, bytes), bytes);
}

void *allocate_table(size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    if (bytes < HUGE_PAGE / 2 || bytes > 8 * HUGE_PAGE)
        return allocate_zeroed(count, size);
    size_t whole = (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *memory = checked(aligned_alloc(HUGE_PAGE, whole), 0);
#ifdef MADV_HUGEPAGE
    madvise(memory, whole, MADV_HUGEPAGE);
#endif
    return memset(memory, 0, bytes);
}

void *reallocate(void *memory, size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(realloc(memory, bytes), bytes);
}

void *duplicate(const void *memory, size_t count, size_t size)
{
    void *copy = allocate(count, size);
    if (count)
        memcpy(copy, memory, count * size);
    return copy;
}

void *grow_array(void *array, size_t *capacity, size_t needed, size_t size)
{
    *capacity = MAXIMUM(needed, 2 * *capacity);
    return reallocate(array, *capacity, size);
}
