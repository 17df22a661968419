/* Which part each row is in, and how large the parts should be. */
#ifndef MLEVAL_PARTITION_ROW_PARTS_H
#define MLEVAL_PARTITION_ROW_PARTS_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

/* For a row that is skipped or not sampled. */
#define NO_PART UINT32_MAX

/* What a row is used for. These are also the parts of a holdout split. */
enum role { ROLE_TRAIN, ROLE_VALID, ROLE_TEST, ROLE_GAP, ROLES };

/* Equal folds, or the three parts of a holdout split. */
struct shares {
    size_t count;
    bool equal;
    uint64_t rows[ROLE_GAP]; /* unless equal; they add up to all the rows, and some may be 0 */
};

/* One byte a row, unless there are too many parts for that. */
struct row_parts {
    void *list;
    bool wide;
};

static inline struct row_parts row_parts_create(size_t rows, size_t part_count)
{
    bool wide = part_count > INT8_MAX;
    return (struct row_parts){allocate(rows, wide ? sizeof(uint32_t) : sizeof(int8_t)), wide};
}

static inline uint32_t part_at(struct row_parts parts, size_t row)
{
    return parts.wide ? ((uint32_t *)parts.list)[row]
                      : (uint32_t)(int32_t)((int8_t *)parts.list)[row];
}

static inline void set_part(struct row_parts parts, size_t row, uint32_t part)
{
    if (parts.wide)
        ((uint32_t *)parts.list)[row] = part;
    else
        ((int8_t *)parts.list)[row] = (int8_t)part;
}

#endif
