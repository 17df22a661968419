/* xxHash, inlined: most keys are a few bytes, where a call would cost as much as the hash. */
#ifndef MLEVAL_BASE_HASH_H
#define MLEVAL_BASE_HASH_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <stdint.h>

/* Spreads two words over one, so that patterned keys fill a table evenly. */
static inline uint64_t hash_words(uint64_t a, uint64_t b)
{
    unsigned __int128 product =
        (unsigned __int128)(a ^ UINT64_C(0x9e3779b97f4a7c15)) * (b ^ UINT64_C(0xd6e8feb86659fd93));
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * UINT64_C(0xbf58476d1ce4e5b9);
}

#endif
