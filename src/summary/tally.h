/* Counts rows by part, actual label and predicted label, on each thread apart. */
#ifndef MLEVAL_SUMMARY_TALLY_H
#define MLEVAL_SUMMARY_TALLY_H

#include "base/sort.h"
#include "base/sum.h"
#include "summary/confusion.h"
#include "summary/rows.h"

enum { LABEL_BITS = 20, LABEL_MASK = (1 << LABEL_BITS) - 1 };

static inline uint64_t tally_key(uint64_t part, uint64_t actual, uint64_t predicted)
{
    return (part << LABEL_BITS | actual) << LABEL_BITS | predicted;
}

static inline uint32_t part_of_key(uint64_t key)
{
    return (uint32_t)(key >> 2 * LABEL_BITS);
}

static inline uint32_t actual_of_key(uint64_t key)
{
    return key >> LABEL_BITS & LABEL_MASK;
}

static inline uint32_t predicted_of_key(uint64_t key)
{
    return key & LABEL_MASK;
}

/* Weights and their squares, added so finely that their order does not show. */
struct mass {
    struct sum weight, squares;
};

/* Keys with their numbers of rows, as the payload. While a tally counts, this is a hash table
 * whose free slots have no rows; afterwards it is a list. */
struct counts {
    struct keyed *slots;
    struct mass *masses; /* beside the slots; NULL without weights */
    size_t used, size;
    uint64_t *square; /* while counting: rows of the first few labels, if there is but one part */
};

struct tally {
    bool weighted;
    unsigned workers;
    struct counts **tables; /* one for each worker, made when it first counts */
    struct counts all;      /* once gathered */
    size_t *starts;         /* once settled: where each part begins in `all` */
};

struct tally tally_create(unsigned workers, bool weighted);
void tally_add_rows(struct tally *tally, unsigned worker, const struct rows *rows);

/* For counts from elsewhere. `mass` is ignored without weights. */
void tally_add_count(struct tally *tally, uint64_t key, uint64_t rows, struct mass mass);

/* Ends the counting, and lists what the workers found, with keys repeated and in no order. */
void tally_gather(struct tally *tally);

/* Turns the gathered labels into classes, and sorts. */
void tally_settle(struct tally *tally, const uint32_t *class_of_label, size_t part_count,
                  unsigned jobs);

/* Gives the confusion its cells and spreads, and returns the number of rows. */
uint64_t tally_cells(const struct tally *tally, struct part_list parts, unsigned jobs,
                     struct confusion *confusion);
void tally_free(struct tally *tally);

#endif
