#include "base/powers.h"

#include <pthread.h>

/* The top 128 bits are kept. The 64 below them absorb the rounding of every step. */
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

static struct power leading_bits(const struct wide *number)
{
    const uint64_t *top = &number->limbs[LIMBS - 1];
    return (struct power){top[0] << 32 | top[-1], top[-2] << 32 | top[-3]};
}

static void fill_table(void)
{
    struct wide up = {.limbs[LIMBS - 1] = 1 << 30}, down = up;
    for (int i = 0; i <= POWER_LIMIT; i++) {
        table[POWER_LIMIT + i] = leading_bits(&up);
        table[POWER_LIMIT - i] = leading_bits(&down);
        multiply(&up, BINARY_EXPONENT(i + 1) - BINARY_EXPONENT(i) == 3 ? 20 : 10);
        divide(&up, 16);
        multiply(&down, BINARY_EXPONENT(-i) - BINARY_EXPONENT(-i - 1) == 3 ? 8 : 16);
        divide(&down, 10);
    }
}

const struct power *powers_of_ten(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return table + POWER_LIMIT;
}
