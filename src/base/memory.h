/* Allocation that never returns NULL. Release everything with free(). */
#ifndef MLEVAL_BASE_MEMORY_H
#define MLEVAL_BASE_MEMORY_H

#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))

/* The handler must not return. */
void on_out_of_memory(void (*handler)(void));
_Noreturn void out_of_memory(void);

/* Large allocations get huge pages where the system has them. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *allocate_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
/* Zeroed memory that will be used all over, as a hash table is. It gets whole huge pages sooner. */
void *allocate_table(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
void *duplicate(const void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

void *grow_array(void *array, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* Makes room for `needed` elements, at least doubling when it must grow. */
#define RESERVE(array, capacity, needed)                                                           \
    ((array) = (array) && (needed) <= (capacity)                                                   \
                   ? (array)                                                                       \
                   : grow_array(array, &(capacity), needed, sizeof *(array)))

/* Appends zeroed elements until `count` is at least `needed`. */
#define EXTEND_ZEROED(array, count, capacity, needed)                                              \
    for (RESERVE(array, capacity, needed); (count) < (needed); (count)++)                          \
    memset(&(array)[count], 0, sizeof *(array))

#endif
