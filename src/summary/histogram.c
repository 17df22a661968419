#include "summary/histogram.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/sort.h"

#include <float.h>
#include <stdbool.h>
#include <stdlib.h>

enum { CHUNK = 32 };

/* The keys of 0.5 and 1, and the positions that the doubles from a power of two to the next take.
 */
#define HALF UINT64_C(0xbfe0000000000000)
#define ONE UINT64_C(0xbff0000000000000)
#define OCTAVE (UINT64_C(1) << 51)
#define MIRRORED (53 * OCTAVE)

/* Doubles are dense near 0, but probabilities crowd near 1 as well. So from 0.5 to 1 a value is
 * placed by its distance from 1. Giving up the key's last bit makes room for that. */
ALWAYS_INLINE uint64_t position_of(uint64_t key)
{
    uint64_t mirrored = HALF / 2 + (HALF - key_of_number(1 - number_of_key(key))) / 2;
    uint64_t plain = key / 2 + (key >= ONE ? MIRRORED : 0);
    uint64_t choice = -(uint64_t)(key - HALF < ONE - HALF);
    return (mirrored & choice) | (plain & ~choice);
}

/* The least value at or after a position. */
static double value_at(uint64_t position)
{
    if (position <= HALF / 2)
        return number_of_key(MAXIMUM(2 * position, key_of_number(-DBL_MAX))) + 0.0;
    if (position >= ONE / 2 + MIRRORED)
        return number_of_key(2 * MINIMUM(position - MIRRORED, key_of_number(INFINITY) / 2));
    double distance = number_of_key(HALF - 2 * (position - HALF / 2)), value = 1 - distance;
    return 1 - value > distance ? nextafter(value, 2) : value;
}

ALWAYS_INLINE uint64_t number_of(uint64_t key, uint32_t coarseness)
{
    return coarseness ? (position_of(key) >> (coarseness - 1)) + 1 : key;
}

static uint64_t position_of_bin(const struct histogram *histogram, const struct bin *bin)
{
    return bin->key ? position_of(bin->key) : (bin->number - 1) << (histogram->coarseness - 1);
}

ALWAYS_INLINE size_t home_of(const struct histogram *histogram, uint64_t number)
{
    uint64_t mixed = number * UINT64_C(0x9e3779b97f4a7c15);
    return (mixed >> 32) * histogram->size >> 32;
}

/* A bin may lie across two cache lines. */
ALWAYS_INLINE void fetch_bin(const struct histogram *histogram, uint64_t number)
{
    const struct bin *home = &histogram->bins[home_of(histogram, number)];
    __builtin_prefetch(home, 1);
    __builtin_prefetch(home + 1, 1);
}

/* There must be a free slot. */
ALWAYS_INLINE struct bin *claim(struct histogram *histogram, uint64_t number, uint64_t key)
{
    size_t at = home_of(histogram, number);
    while (UNLIKELY(histogram->bins[at].number != number)) {
        if (!histogram->bins[at].number) {
            histogram->bins[at] = (struct bin){.number = number, .key = key};
            histogram->count++;
            break;
        }
        at = at + 1 < histogram->size ? at + 1 : 0;
    }
    struct bin *bin = &histogram->bins[at];
    bin->key = bin->key == key ? key : 0;
    return bin;
}

static void rebuild(struct histogram *histogram, uint32_t size, uint32_t coarseness)
{
    struct histogram old = *histogram;
    *histogram = (struct histogram){allocate_zeroed(size, sizeof(struct bin)), old.limit, 0, size,
                                    coarseness};
    for (size_t at = 0; at < old.size; at++) {
        const struct bin *from = &old.bins[at];
        if (!from->number)
            continue;
        uint64_t number =
            coarseness ? (position_of_bin(&old, from) >> (coarseness - 1)) + 1 : from->number;
        struct bin *bin = claim(histogram, number, from->key);
        sum_merge(&bin->weights[0], from->weights[0]);
        sum_merge(&bin->weights[1], from->weights[1]);
    }
    free(old.bins);
}

/* Two neighbours share a bin once the highest bit in which they differ is dropped. */
static uint32_t coarseness_that_fits(const struct histogram *histogram)
{
    uint64_t *positions = allocate(histogram->count, sizeof *positions);
    size_t count = 0, joined_at[COARSEST + 1] = {0};
    for (size_t at = 0; at < histogram->size; at++)
        if (histogram->bins[at].number)
            positions[count++] = position_of_bin(histogram, &histogram->bins[at]);
    sort_keys(positions, count, 1);
    for (size_t i = 1; i < count; i++) {
        uint64_t difference = positions[i - 1] ^ positions[i];
        joined_at[difference ? 64 - __builtin_clzll(difference) : 0]++;
    }
    free(positions);
    uint32_t coarseness = 0;
    while (count > histogram->limit)
        count -= joined_at[coarseness++];
    return coarseness;
}

/* The table may run to half as many again as the limit, so that it is seldom made coarser. */
static void make_room(struct histogram *histogram, size_t more)
{
    size_t largest = 2 * ((size_t)histogram->limit + CHUNK), needed = histogram->count + more;
    if (LIKELY(needed < (size_t)histogram->size * 3 / 4))
        return;
    if (histogram->size == largest)
        rebuild(histogram, largest, coarseness_that_fits(histogram));
    else
        rebuild(histogram, 6 * needed < largest ? 3 * needed : largest, histogram->coarseness);
}

void histogram_observe(struct histogram *histogram, struct observations observations)
{
    for (size_t from = 0; from < observations.count; from += CHUNK) {
        size_t count = MINIMUM(CHUNK, observations.count - from);
        uint64_t keys[CHUNK], numbers[CHUNK];
        make_room(histogram, count);
        struct histogram own = *histogram;
        for (size_t i = 0; i < count; i++) {
            keys[i] = key_of_number(observations.values[(from + i) * observations.stride]);
            numbers[i] = number_of(keys[i], own.coarseness);
            fetch_bin(&own, numbers[i]);
        }
        for (size_t i = 0; i < count; i++) {
            bool side = observations.sides && observations.sides[from + i] == observations.one_side;
            double weight = observations.weights ? observations.weights[from + i] : 1;
            if (weight > 0)
                sum_add(&claim(&own, numbers[i], keys[i])->weights[side], weight);
        }
        histogram->count = own.count;
    }
}

void histogram_add(struct histogram *histogram, struct band band)
{
    uint64_t key = key_of_number(band.low);
    make_room(histogram, 1);
    if (band.coarseness > histogram->coarseness)
        rebuild(histogram, histogram->size, band.coarseness);
    struct bin *bin =
        claim(histogram, number_of(key, histogram->coarseness), band.coarseness ? 0 : key);
    sum_add(&bin->weights[0], band.weights[0]);
    sum_add(&bin->weights[1], band.weights[1]);
}

void histogram_expect(const struct histogram *histogram, double value)
{
    if (histogram->bins)
        fetch_bin(histogram, number_of(key_of_number(value), histogram->coarseness));
}

void histogram_settle(struct histogram *histogram)
{
    if (histogram->count > histogram->limit)
        rebuild(histogram, histogram->size, coarseness_that_fits(histogram));
    struct keyed *order = allocate(histogram->count, sizeof *order);
    size_t count = 0;
    for (size_t at = 0; at < histogram->size; at++)
        if (histogram->bins[at].number)
            order[count++] = (struct keyed){histogram->bins[at].number, {at}};
    sort_keyed(order, count, 1);
    struct bin *list = allocate(count, sizeof *list);
    for (size_t i = 0; i < count; i++)
        list[i] = histogram->bins[order[i].index];
    free(order);
    free(histogram->bins);
    histogram->bins = list;
    histogram->size = histogram->count;
}

struct band histogram_band(const struct histogram *histogram, size_t i)
{
    const struct bin *bin = &histogram->bins[i];
    return (struct band){
        bin->key ? number_of_key(bin->key) : value_at(position_of_bin(histogram, bin)),
        bin->key ? 0 : histogram->coarseness,
        {sum_value(bin->weights[0]), sum_value(bin->weights[1])},
    };
}

double band_high(struct band band)
{
    if (!band.coarseness)
        return band.low;
    uint64_t next = number_of(key_of_number(band.low), band.coarseness) << (band.coarseness - 1);
    return next ? value_at(next) : INFINITY;
}
