/* Columns of times or numbers, as keys that order as the values do. */
#ifndef MLEVAL_PARTITION_ORDERED_H
#define MLEVAL_PARTITION_ORDERED_H

#include "input/batch.h"

/* The bits of what a column was seen to hold. */
enum { HAS_NUMBERS = 1, HAS_LOCAL_TIMES = 2, HAS_OFFSET_TIMES = 4 };

/* These fill keys[0..batch->count) and reject the batch at a bad value. Under `skip_missing` a row
 * with no value is marked in `skipped`. */
void batch_number_keys(struct batch *batch, size_t column, uint64_t *keys, bool *skipped);

/* Without a format, the batch's first value decides between numbers and ISO 8601. Returns the bits
 * of what it found. */
unsigned batch_time_keys(struct batch *batch, size_t column, const char *format, uint64_t *keys,
                         bool *skipped);

/* Rejects the batch if it has numbers and the earlier ones had dates, or the other way round. */
bool check_time_kind(struct batch *batch, size_t column, unsigned found, unsigned earlier);

#endif
