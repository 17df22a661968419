/* Powers of ten in binary, for converting numbers to and from decimal. */
#ifndef MLEVAL_BASE_POWERS_H
#define MLEVAL_BASE_POWERS_H

#include <stdint.h>

typedef unsigned __int128 uint128;

/* Any 64-bit integer times a power within this limit is far from overflow and underflow. */
enum { POWER_LIMIT = 280 };

/* The leading bits of a power, scaled into [2^126, 2^127) and short of the truth by less than 2. */
struct power {
    uint64_t high, low;
};

/* The entry for 10^0 in a table that runs from 10^-POWER_LIMIT to 10^POWER_LIMIT. */
const struct power *powers_of_ten(void);

/* floor(log2(10^exponent)). A macro, so that it serves vectors too. */
#define BINARY_EXPONENT(exponent) ((exponent)*217706 >> 16)

/* factor * power / 2^64, short of the truth by less than 3. */
static inline uint128 times_power(uint64_t factor, struct power power)
{
    return (uint128)factor * power.high + ((uint128)factor * power.low >> 64);
}

#endif
