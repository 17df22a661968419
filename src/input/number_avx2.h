/* The vector half of parse_numbers. */
#ifndef MLEVAL_INPUT_NUMBER_AVX2_H
#define MLEVAL_INPUT_NUMBER_AVX2_H

#include "base/cpu.h"

#include <stddef.h>
#include <stdint.h>

#ifdef WITH_AVX2
enum { NUMBER_GROUP = 8, NUMBER_BATCH = 64 };

static inline bool can_parse_common_numbers(void)
{
    return cpu_has_avx2() && __builtin_cpu_supports("fma");
}

/* Parses the fields of up to 32 bytes, 19 significant digits and two exponent digits, and returns
 * a bit for each field that it leaves. `count` is a multiple of NUMBER_GROUP up to NUMBER_BATCH. */
uint64_t parse_common_numbers(const char *data, const uint32_t *starts, const uint32_t *ends,
                              size_t count, char mark, double *numbers);
#endif

#endif
