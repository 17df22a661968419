/* The weights of two sides' values in a limited number of bins.
 *
 * Each value has its own bin while they fit. Beyond that, bins are cut from the bits of a double,
 * as finely as the limit allows: so they suit any scale, and depend only on the set of values, not
 * on their order or on how they were divided. */
#ifndef MLEVAL_SUMMARY_HISTOGRAM_H
#define MLEVAL_SUMMARY_HISTOGRAM_H

#include "base/sum.h"

#include <stddef.h>
#include <stdint.h>

enum { COARSEST = 64 };

struct bin {
    uint64_t number; /* rises with the values; 0 in a free slot */
    uint64_t key;    /* of the bin's one value, or 0 if it has several */
    struct sum weights[2];
};

/* Set the limit, at least 2, and zero the rest. */
struct histogram {
    struct bin *bins; /* a hash table; once settled, a list in rising order */
    uint32_t limit, count, size;
    uint32_t coarseness; /* 0 for a bin to each value; from 1 on, each step doubles their width */
};

/* Adds values[i * stride] to side sides[i] == one_side, or to side 0 if there are no sides.
 * Weights may be NULL. */
struct observations {
    const double *values, *weights;
    const uint32_t *sides;
    size_t count, stride;
    uint32_t one_side;
};

void histogram_observe(struct histogram *histogram, struct observations observations);

/* A bin as it passes between histograms. */
struct band {
    double low;          /* the least value that it can hold */
    uint32_t coarseness; /* 0 if it holds no other */
    double weights[2];
};

void histogram_add(struct histogram *histogram, struct band band);

/* Fetches the value's bin into the cache. Call it some additions ahead. */
enum { ADDITIONS_AHEAD = 12 };
void histogram_expect(const struct histogram *histogram, double value);

/* Ends the adding. */
void histogram_settle(struct histogram *histogram);

/* The i-th bin of a settled histogram. */
struct band histogram_band(const struct histogram *histogram, size_t i);

/* No value in the band is above this. */
double band_high(struct band band);

#endif
