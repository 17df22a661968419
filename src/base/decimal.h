/* The double nearest to significand * 10^exponent, after Eisel and Lemire: multiply by the leading
 * bits of the power, and accept the product if its lower and upper bounds round alike. */
#ifndef MLEVAL_BASE_DECIMAL_H
#define MLEVAL_BASE_DECIMAL_H

#include "base/cpu.h"
#include "base/powers.h"

#include <string.h>

/* The sign and exponent fields of the power of two that takes a product back to its true size.
 * `negative` is 0 or 1. A macro, so that it serves vectors too. */
#define DECIMAL_SCALE(exponent, negative) (BINARY_EXPONENT(exponent) + 1025 + ((negative) << 11))

/* False if the value is too near halfway between two doubles to tell. */
ALWAYS_INLINE bool nearest_double(uint64_t significand, const struct power *power, int scale,
                                  double *number)
{
    int shift = __builtin_clzll(significand | 1);
    significand <<= shift;
    uint64_t product = (uint64_t)((uint128)significand * power->high >> 64);
    double rounded = (double)(int64_t)product;
    uint64_t margin = significand >> 63 << 1; /* 2, except that zero is exact */
    if (UNLIKELY(rounded < (double)(int64_t)(product + margin))) {
        uint128 finer = times_power(significand, *power);
        if ((double)finer < (double)(finer + 3))
            return false;
        rounded = (double)finer * 0x1p-64;
    }
    uint64_t unit_bits = (uint64_t)(scale - shift) << 52;
    double unit;
    memcpy(&unit, &unit_bits, sizeof unit);
    *number = rounded * unit;
    return true;
}

/* False also for an exponent beyond POWER_LIMIT. */
static inline bool decimal_to_double(uint64_t significand, int64_t exponent, bool negative,
                                     double *number)
{
    return exponent >= -POWER_LIMIT && exponent <= POWER_LIMIT &&
           nearest_double(significand, &powers_of_ten()[exponent],
                          DECIMAL_SCALE((int)exponent, negative), number);
}

#endif
