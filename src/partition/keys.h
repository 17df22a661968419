/* The keys of --group and --hash, as 64-bit hashes that are the same in every release. */
#ifndef MLEVAL_PARTITION_KEYS_H
#define MLEVAL_PARTITION_KEYS_H

#include "input/columns.h"
#include "input/spelling.h"

/* Room to work in, which starts zeroed. */
struct key_room {
    struct buffer normal, digits;
};

void key_room_free(struct key_room *room);

/* Keys are equal after trimming and NFC, and numbers and truth values are equal by value unless
 * `match` is exact. A loose match also ignores case. */
uint64_t hash_key(struct text key, enum label_match match, bool decimal_comma,
                  struct key_room *room);

/* Hashes a column into hashes[0..batch->count). Under `skip_missing` a row with no key is marked
 * in `skipped`; otherwise it rejects the batch. */
void batch_keys(struct batch *batch, size_t column, enum label_match match, uint64_t *hashes,
                bool *skipped);

/* Whether the value is missing, in which case the row is marked or rejected as above. */
static inline bool leave_out_if_missing(struct batch *batch, size_t row, size_t column,
                                        struct text value, bool *skipped)
{
    /* The usual words are short and are not numbers, which spares most rows the search. */
    const struct input_options *options = batch->layout->options;
    bool plain = value.length > strlen("NULL") || (value.length && is_digit(value.data[0]));
    if ((plain && !options->missing_words) || !is_missing(options, value))
        return false;
    skipped[row] = true;
    batch_reject_missing(batch, row, column, value);
    return true;
}

#endif
