/* The size of a part: a fraction, a percentage or a row count, kept as exact integers. */
#ifndef MLEVAL_PARTITION_SIZE_H
#define MLEVAL_PARTITION_SIZE_H

#include "base/error.h"

#include <stdint.h>

/* A zeroed size is none. */
struct size {
    uint64_t amount;
    uint64_t out_of; /* a power of ten, or 0 for a row count */
};

bool size_parse(const char *spelling, struct size *size, struct error *error);

/* Rounded up. A row count is returned as it is, even if there are fewer rows. */
uint64_t size_in_rows(struct size size, uint64_t rows);

#endif
