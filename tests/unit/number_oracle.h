/* What the number parser must give, for the unit test and the fuzzer. */
#ifndef MLEVAL_TESTS_NUMBER_ORACLE_H
#define MLEVAL_TESTS_NUMBER_ORACLE_H

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* strtod, held to the characters that the parser takes. NaN stands for a refusal. */
static inline double expected_number(struct text text, char mark)
{
    char *copy = text_copy(text), *end;
    for (size_t i = 0; i < text.length; i++) {
        if (copy[i] == mark)
            copy[i] = '.';
        else if (!strchr("0123456789+-eE", copy[i]))
            copy[i] = '\0';
    }
    double number = strtod(copy, &end);
    bool whole = text.length && end == copy + text.length;
    free(copy);
    return whole && isfinite(number) ? number : NAN;
}

#endif
