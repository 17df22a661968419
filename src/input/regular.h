/* The quick check of the usual block, in which every row is data and as wide as the table. */
#ifndef MLEVAL_INPUT_REGULAR_H
#define MLEVAL_INPUT_REGULAR_H

#include "input/index.h"

/* Judges `count` rows that follow ends[0]. They must have `count` line ends and `count` times the
 * dialect's width in fields, so that it is enough to see each row start after a line end. */
bool are_regular_rows(const struct region *region, const uint32_t *ends, size_t count);

#endif
