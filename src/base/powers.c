#include "base/powers.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

/* Four limbs are kept. The two below them absorb the rounding of every step. */
enum { LIMBS = 6 };

/* 32 bits to a limb, least significant first. The top limb may hold more between steps. */
struct wide {
    uint64_t limbs[LIMBS];
};

static struct power table[2 * POWER_LIMIT + 1];

static void multiply(struct wide *number, uint64_t factor)
{
    uint64_t carry = 0;
    for (int i = 0; i < LIMBS - 1; i++) {
        carry += number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    number->limbs[LIMBS - 1] = number->limbs[LIMBS - 1] * factor + carry;
}

static inline void divide(struct wide *number, uint64_t divisor)
{
    uint64_t remainder = 0;
    for (int i = LIMBS - 1; i >= 0; i--) {
        uint64_t part = (remainder << 32) + number->limbs[i];
        number->limbs[i] = part / divisor;
        remainder = part % divisor;
    }
}

static void set_entry(int exponent, const struct wide *number)
{
    const uint64_t *top = &number->limbs[LIMBS - 1];
    uint64_t high = top[0] << 32 | top[-1], low = top[-2] << 32 | top[-3];
    double head = (double)(high >> 10), tail = (double)(high << 54 | low >> 10) * 0x1p-64;
    double unit = ldexp(1, binary_exponent(exponent) - 52);
    table[POWER_LIMIT + exponent] = (struct power){high, low, head * unit, tail * unit};
}

static void fill_table(void)
{
    struct wide up = {.limbs[LIMBS - 1] = 1 << 30}, down = up;
    for (int i = 0; i <= POWER_LIMIT; i++) {
        set_entry(i, &up);
        set_entry(-i, &down);
        multiply(&up, binary_exponent(i + 1) - binary_exponent(i) == 3 ? 20 : 10);
        divide(&up, 16);
        multiply(&down, binary_exponent(-i) - binary_exponent(-i - 1) == 3 ? 8 : 16);
        divide(&down, 10);
    }
}

const struct power *powers_of_ten(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return table + POWER_LIMIT;
}

/* After Eisel and Lemire: multiply by the leading bits of the power, and accept the product if its
 * lower and upper bounds round alike. */
bool decimal_to_double(uint64_t significand, int64_t exponent, bool negative, double *number)
{
    if (exponent < -POWER_LIMIT || exponent > POWER_LIMIT)
        return false;
    int shift = __builtin_clzll(significand | 1);
    uint128 product = times_power(significand << shift, powers_of_ten()[exponent]);

    /* The lowest bit of each bound stands for all the bits after it. */
    uint64_t high = (uint64_t)(product >> 64), low = (uint64_t)product;
    double rounded = (double)(int64_t)(high | (low != 0));
    double above = (double)(int64_t)((uint64_t)((product + 3) >> 64) | (significand != 0));
    if (rounded < above)
        return false;
    int unit_exponent = binary_exponent((int)exponent) + 2 - shift;
    uint64_t unit_bits = (uint64_t)negative << 63 | (uint64_t)(unit_exponent + 1023) << 52;
    double unit;
    memcpy(&unit, &unit_bits, sizeof unit);
    *number = rounded * unit;
    return true;
}
