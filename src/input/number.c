#include "input/number.h"

#include <math.h>
#include <stdlib.h>

bool parse_number(struct text text, char mark, double *number)
{
    char *copy = text_copy(text), *end;
    for (size_t i = 0; i < text.length; i++) {
        if (copy[i] == mark)
            copy[i] = '.';
        else if (!is_digit(copy[i]) && !strchr("+-eE", copy[i]))
            copy[i] = '\0';
    }
    *number = strtod(copy, &end);
    bool whole = text.length && end == copy + text.length;
    free(copy);
    return whole && isfinite(*number);
}

size_t parse_numbers(const char *data, const uint32_t *starts, const uint32_t *ends, size_t count,
                     char mark, double *numbers)
{
    size_t failures = 0;
    for (size_t i = 0; i < count; i++) {
        if (!parse_number(text_between(data + starts[i], data + ends[i]), mark, &numbers[i])) {
            numbers[i] = NAN;
            failures++;
        }
    }
    return failures;
}
