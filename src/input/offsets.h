/* Lists the set bits of a bitmap as offsets, without a branch for each. */
#ifndef MLEVAL_INPUT_OFFSETS_H
#define MLEVAL_INPUT_OFFSETS_H

#include "input/masks.h"

#include <stddef.h>

/* The writers may spill this many offsets past the last. */
enum { OFFSETS_SPILL = 64, BITMAP_WORDS = 64 };

struct bitmap {
    size_t words, count; /* of words in use, and of the bits set in them */
    uint64_t bits[BITMAP_WORDS];
};

void write_offsets(const struct bitmap *bitmap, uint32_t base, uint32_t *offsets);

#ifdef WITH_AVX2
void write_offsets_avx512(const struct bitmap *bitmap, uint32_t base, uint32_t *offsets);
#endif

#endif
