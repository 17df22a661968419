/* A column that an evaluation reads: from the rows themselves, or from their partners in a truth
 * file, which is kept in memory. */
#ifndef MLEVAL_EVAL_FEEDS_H
#define MLEVAL_EVAL_FEEDS_H

#include "input/labels.h"
#include "input/pairing.h"
#include "input/table.h"
#include "summary/pile.h"

struct feed {
    size_t column;
    struct labels *labels; /* NULL for numbers */
    bool is_weight, from_truth;
    struct pile stored;
    bool stored_missing;
};

static inline size_t feed_item_size(const struct feed *feed)
{
    return feed->labels ? sizeof(uint32_t) : sizeof(double);
}

/* Reads the truth file into the feeds that come from it, and its ids into the pairing. */
bool feeds_load_truth(struct feed *feeds, size_t count, struct table *truth, size_t id_column,
                      struct pairing *pairing, struct error *error);

/* Writes an id or a number for each row, and returns whether any is missing. */
bool feed_fetch(const struct feed *feed, struct batch *batch, const uint32_t *partners,
                void *items);

/* Sets dropped[i] for each missing item. */
void feed_mark_missing(const struct feed *feed, const void *items, size_t count, bool *dropped);

#endif
