#include "summary/store.h"

#include <stdlib.h>

void store_prepare(const struct store *store, const struct rows *rows, struct deposit *deposit)
{
    if (store->ledger.plan.table)
        ledger_prepare(&store->ledger, rows, &deposit->entry);
    for (size_t i = 0; i < MAX_PILES; i++) {
        deposit->piles[i].item_size = store->piles[i].item_size;
        deposit->piles[i].count = 0;
    }
}

void store_commit(struct store *store, const struct rows *rows, const struct deposit *deposit)
{
    if (store->ledger.plan.table)
        ledger_commit(&store->ledger, rows, &deposit->entry);
    if (store->sketch.layers)
        sketch_add_rows(&store->sketch, rows);
    for (size_t i = 0; i < MAX_PILES; i++) {
        const struct pile *share = &deposit->piles[i];
        pile_add(&store->piles[i], share->items, share->parts, share->count);
    }
}

void store_settle(struct store *store, size_t part_count)
{
    if (store->ledger.plan.table)
        ledger_reserve(&store->ledger, part_count);
    if (store->sketch.layers)
        sketch_settle(&store->sketch, part_count);
    for (size_t i = 0; i < MAX_PILES; i++)
        if (store->piles[i].item_size)
            pile_settle(&store->piles[i], part_count);
}

void deposit_free(struct deposit *deposit)
{
    free(deposit->entry.numbers);
    free(deposit->terms.numbers);
    free(deposit->buckets);
    free(deposit->weights);
    for (size_t i = 0; i < MAX_PILES; i++)
        pile_free(&deposit->piles[i]);
}

void store_free(struct store *store)
{
    tally_free(&store->tally);
    ledger_free(&store->ledger);
    sketch_free(&store->sketch);
    for (size_t i = 0; i < MAX_PILES; i++)
        pile_free(&store->piles[i]);
}
