#include "base/digits.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void buffer_add_whole(struct buffer *buffer, uint64_t number)
{
    buffer_printf(buffer, "%" PRIu64, number);
}

void buffer_add_number(struct buffer *buffer, double number, int digits)
{
    buffer_printf(buffer, "%.*g", digits, isnan(number) ? NAN : number + 0.0);
}

void buffer_add_exact(struct buffer *buffer, double number)
{
    size_t start = buffer->length;
    for (int digits = 15; digits <= 17; digits++) {
        buffer->length = start;
        buffer_add_number(buffer, number, digits);
        if (strtod(buffer_string(buffer) + start, NULL) == number)
            break;
    }
}
