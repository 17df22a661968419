/* cmocka, and seeded random values for property tests. */
#ifndef MLEVAL_TESTS_DRAW_H
#define MLEVAL_TESTS_DRAW_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The library has a fail() of its own. */
#undef fail
#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* SplitMix64. */
static inline uint64_t draw_bits(void)
{
    static uint64_t counter;
    uint64_t bits = counter += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline int draw_below(int limit)
{
    return (int)(draw_bits() % (uint64_t)limit);
}

static inline double draw_fraction(void)
{
    return (double)(draw_bits() >> 11) * 0x1p-53;
}

/* Any bit pattern, NaNs and subnormals included. */
static inline double draw_double(void)
{
    uint64_t bits = draw_bits();
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
