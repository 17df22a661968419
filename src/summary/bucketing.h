/* Keeps enough of each part's rows to resample its moments, in bounded room: the first rows as
 * they are, and the rest as the moments of buckets into which they fall at random. */
#ifndef MLEVAL_SUMMARY_BUCKETING_H
#define MLEVAL_SUMMARY_BUCKETING_H

#include "summary/store.h"

enum { MOST_BUCKETS = 1024 };

/* Zeroed, it keeps nothing. */
struct bucketing {
    size_t buckets;    /* to a part */
    struct rows shape; /* only the width and the positive place are set */
    bool weighted;
    uint64_t seed;

    struct part_buckets {
        uint32_t first_rows;
        uint32_t block; /* 1 more than its item in the BUCKET_PILE, or 0 */
    } * parts;
    size_t part_count, part_capacity;
};

/* Once the members above and the store's ledger are set. */
void bucketing_start(const struct bucketing *bucketing, struct store *store);

/* The first step runs on any thread, the second in file order. */
void bucketing_prepare(const struct bucketing *bucketing, const struct store *store,
                       const struct rows *rows, struct deposit *deposit);
void bucketing_commit(struct bucketing *bucketing, struct store *store, const struct rows *rows,
                      struct deposit *deposit);

/* For merging: one of a part's buckets, until more are made. */
struct moments bucket_of_part(struct bucketing *bucketing, struct store *store, uint32_t part,
                              uint32_t bucket);

/* Adds items of another store's FIRST_ROWS_PILE to a part, as if `first` rows had come before. Each
 * is the actual and predicted number, or the scores and the actual place, and then any weight. */
void bucketing_absorb(struct bucketing *bucketing, struct store *store, uint32_t part,
                      struct handful kept, uint64_t first);

/* Some parts of a settled store as independent units, one to each part of the result: single rows
 * if there are few, or else buckets. */
struct ledger units_of_parts(const struct bucketing *bucketing, const struct store *store,
                             struct part_list parts);

/* Likewise for rows at hand. A row's unit depends only on its position and the seed. */
struct ledger units_of_rows(const struct moments_plan *plan, const struct rows *rows,
                            uint64_t seed);

#endif
