/* Powers of ten in binary, for converting numbers to and from decimal. */
#ifndef MLEVAL_BASE_POWERS_H
#define MLEVAL_BASE_POWERS_H

#include <stdbool.h>
#include <stdint.h>

typedef unsigned __int128 uint128;

/* Any 64-bit integer times a power within this limit is far from overflow and underflow. */
enum { POWER_LIMIT = 280 };

struct power {
    /* The leading bits, scaled into [2^126, 2^127) and short of the truth by less than 2. */
    uint64_t high, low;
    /* The power itself as a sum of two doubles, right to 104 bits. */
    double head, tail;
};

/* The entry for 10^0 in a table that runs from 10^-POWER_LIMIT to 10^POWER_LIMIT. */
const struct power *powers_of_ten(void);

/* floor(log2(10^exponent)). */
static inline int binary_exponent(int exponent)
{
    return exponent * 217706 >> 16;
}

/* The double nearest to significand * 10^exponent. False if that is too near halfway between two
 * doubles to tell, or if the exponent is beyond POWER_LIMIT. */
bool decimal_to_double(uint64_t significand, int64_t exponent, bool negative, double *number);

/* factor * power / 2^64, short of the truth by less than 3. */
static inline uint128 times_power(uint64_t factor, struct power power)
{
    return (uint128)factor * power.high + ((uint128)factor * power.low >> 64);
}

#endif
