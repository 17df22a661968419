/* Decimal text to the nearest double. */
#ifndef MLEVAL_INPUT_NUMBER_H
#define MLEVAL_INPUT_NUMBER_H

#include "base/text.h"

#include <stdint.h>

/* Bytes that parse_numbers may read on either side of a field. */
enum { NUMBER_PADDING = 64 };

/* Reads the whole of `text` as [sign] digits [mark digits] [e [sign] digits], where one side of
 * the mark may be empty. False for anything else, and for a value too large for a double. */
bool parse_number(struct text text, char mark, double *number);

/* parse_number on each field data[starts[i]..ends[i]), with NaN where it is false.
 * Returns how many are NaN. */
size_t parse_numbers(const char *data, const uint32_t *starts, const uint32_t *ends, size_t count,
                     char mark, double *numbers);

/* Tries a point, and then a comma if that is allowed. */
static inline bool parse_with_either_mark(struct text text, bool allows_comma, double *number)
{
    return parse_number(text, '.', number) || (allows_comma && parse_number(text, ',', number));
}

#endif
