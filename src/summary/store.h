/* What is kept of all the rows read so far, by part. Each command uses some of the members. */
#ifndef MLEVAL_SUMMARY_STORE_H
#define MLEVAL_SUMMARY_STORE_H

#include "summary/ledger.h"
#include "summary/pile.h"
#include "summary/sketch.h"
#include "summary/tally.h"

/* The piles before these two are the command's own. */
enum { FIRST_ROWS_PILE = 4, BUCKET_PILE, MAX_PILES };

struct store {
    struct tally tally;           /* in use if it has workers */
    struct ledger ledger;         /* in use if its plan has a table */
    struct pile piles[MAX_PILES]; /* in use if they have an item size */
    struct sketch sketch;         /* in use if it has layers */
};

/* One batch's share of the store, made on any thread. A zeroed one is ready, and may be reused. */
struct deposit {
    unsigned worker;
    struct ledger_entry entry;
    struct pile piles[MAX_PILES];

    /* For bucketing. */
    struct ledger_entry terms;
    uint32_t *buckets;
    double *weights;
    size_t bucket_capacity, weight_capacity;
};

/* Works out the ledger's share, and empties the deposit's piles for the caller to fill. */
void store_prepare(const struct store *store, const struct rows *rows, struct deposit *deposit);

/* In file order. */
void store_commit(struct store *store, const struct rows *rows, const struct deposit *deposit);

/* Ends the adding for all but the tally. */
void store_settle(struct store *store, size_t part_count);

void deposit_free(struct deposit *deposit);
void store_free(struct store *store);

#endif
