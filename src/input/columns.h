/* Columns of numbers, and the words that stand for a missing value. */
#ifndef MLEVAL_INPUT_COLUMNS_H
#define MLEVAL_INPUT_COLUMNS_H

#include "input/batch.h"

bool is_missing(const struct input_options *options, struct text value);

/* Does nothing under `skip_missing`. */
void batch_reject_missing(struct batch *batch, size_t row, size_t column, struct text value);

/* Parses `width` columns into `numbers`, row by row, and rejects the batch at anything else.
 * Under `skip_missing` a missing value is NaN instead. Returns whether there was one. */
bool batch_number_rows(struct batch *batch, const size_t *columns, size_t width, double *numbers);

static inline bool batch_numbers(struct batch *batch, size_t column, double *numbers)
{
    return batch_number_rows(batch, &column, 1, numbers);
}

#endif
