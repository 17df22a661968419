/* Seeded random numbers: SplitMix64 (Steele, Lea and Flood, 2014).
 *
 * People record a seed to get their split back years later, so no stream here may ever change. */
#ifndef MLEVAL_BASE_RANDOM_H
#define MLEVAL_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_bits(struct random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* A seed has any number of unrelated streams. Give each task its own, and threads do not show. */
static inline struct random random_start(uint64_t seed, uint64_t stream)
{
    struct random random = {seed};
    random.state = random_bits(&random) ^ stream;
    return (struct random){random_bits(&random)};
}

/* Exactly uniform below a limit of 1 or more (Lemire, 2019). */
static inline uint64_t random_below(struct random *random, uint64_t limit)
{
    for (;;) {
        unsigned __int128 product = (unsigned __int128)random_bits(random) * limit;
        if ((uint64_t)product >= limit || (uint64_t)product >= -limit % limit)
            return (uint64_t)(product >> 64);
    }
}

/* 0 or more, and below 1. */
static inline double random_fraction(struct random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

/* The numbers below `count`, in an order as likely as any other. The caller frees. */
uint32_t *random_order(struct random *random, size_t count);

#endif
