/* The natural logarithm in a form that compilers vectorise; libm's takes a call for each value. */
#ifndef MLEVAL_BASE_LOGARITHM_H
#define MLEVAL_BASE_LOGARITHM_H

#include "base/cpu.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* For a positive normal number, to about 2 units in the last place. NaN stays NaN. */
ALWAYS_INLINE double logarithm(double x)
{
    /* x is 2^k * m, with m between the roots of 1/2 and 2. */
    const uint64_t one = UINT64_C(0x3ff) << 52, root_of_half = UINT64_C(0x3fe6a09e667f3bcd);
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    uint64_t exponent = (bits + (one - root_of_half)) >> 52;
    uint64_t m_bits = bits - (exponent << 52) + one, k_bits = exponent | UINT64_C(0x433) << 52;
    double m, k;
    memcpy(&m, &m_bits, sizeof m);
    memcpy(&k, &k_bits, sizeof k);
    k -= 0x1p52 + 1023;

    /* log m = 2 atanh s = 2 (s + s^3/3 + s^5/5 + ...), with the terms paired to keep chains short.
     */
    double s = (m - 1) / (m + 1), s2 = s * s, s4 = s2 * s2, s8 = s4 * s4;
    double low = (2.0 / 3 + s2 * (2.0 / 5)) + s4 * (2.0 / 7 + s2 * (2.0 / 9));
    double high = (2.0 / 11 + s2 * (2.0 / 13)) + s4 * (2.0 / 15 + s2 * (2.0 / 17));
    double series = low + s8 * (high + s8 * (2.0 / 19));
    return k * M_LN2 + (2 * s + s * s2 * series) + (x - x);
}

#endif
