#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE_ALLOCATION = 4 << 20 };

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
