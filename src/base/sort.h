/* Sorting of 64-bit keys, alone or with a payload. */
#ifndef MLEVAL_BASE_SORT_H
#define MLEVAL_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct keyed {
    uint64_t key;
    union {
        uint64_t index, count;
        double number;
    };
};

/* Ascending. Equal keys are ordered by the payload's bits, so input order never shows. */
void sort_keys(uint64_t *keys, size_t count, unsigned jobs);
void sort_keyed(struct keyed *items, size_t count, unsigned jobs);

/* A key that orders as the number does. Both zeros get the same key. */
static inline uint64_t key_of_number(double number)
{
    uint64_t bits;
    number += 0.0;
    memcpy(&bits, &number, sizeof bits);
    return bits ^ ((uint64_t)((int64_t)bits >> 63) | UINT64_C(1) << 63);
}

static inline double number_of_key(uint64_t key)
{
    uint64_t bits = key ^ ((uint64_t)((int64_t)~key >> 63) | UINT64_C(1) << 63);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
