#include "partition/ordered.h"

#include "base/sort.h"
#include "input/columns.h"
#include "input/number.h"
#include "partition/keys.h"
#include "partition/times.h"

#include <math.h>
#include <stdlib.h>

void batch_number_keys(struct batch *batch, size_t column, uint64_t *keys, bool *skipped)
{
    double *numbers = allocate(batch->count, sizeof *numbers);
    batch_numbers(batch, column, numbers);
    for (size_t row = 0; row < batch->count; row++) {
        keys[row] = key_of_number(numbers[row]);
        skipped[row] |= isnan(numbers[row]);
    }
    free(numbers);
}

/* The first row with a value, or the count. */
static size_t first_present(struct batch *batch, size_t column)
{
    size_t row = 0;
    while (row < batch->count &&
           is_missing(batch->layout->options, batch_value(batch, row, column)))
        row++;
    return row;
}

static bool is_number(struct batch *batch, size_t row, size_t column)
{
    return parse_with_either_mark(batch_value(batch, row, column),
                                  batch->layout->dialect.decimal_comma, &(double){0});
}

static void reject_mixture(struct batch *batch, size_t row, size_t column)
{
    struct text value = batch_value(batch, row, column);
    batch_reject(batch, row, column,
                 "\"%.*s\" cannot be ordered: the column mixes dates and numbers",
                 TEXT_SHOWN(value));
}

static void reject_time(struct batch *batch, size_t row, size_t column, const char *format)
{
    bool number = is_number(batch, row, column);
    struct text value = batch_value(batch, row, column);
    if (format)
        batch_reject(batch, row, column, "\"%.*s\" is not a time that fits --time-format %s",
                     TEXT_SHOWN(value), format);
    else if (number)
        reject_mixture(batch, row, column);
    else
        batch_reject(batch, row, column,
                     "\"%.*s\" is not a number or an ISO 8601 time such as 2026-03-01T08:30:00Z; "
                     "describe other spellings with --time-format, as in '%%d/%%m/%%Y %%H:%%M'",
                     TEXT_SHOWN(value));
}

unsigned batch_time_keys(struct batch *batch, size_t column, const char *format, uint64_t *keys,
                         bool *skipped)
{
    size_t first = first_present(batch, column);
    if (!format && first < batch->count && is_number(batch, first, column)) {
        batch_number_keys(batch, column, keys, skipped);
        return HAS_NUMBERS;
    }
    unsigned found = 0;
    for (size_t row = 0; row < batch->count; row++) {
        struct text value = batch_value(batch, row, column);
        struct instant instant = {0};
        if (leave_out_if_missing(batch, row, column, value, skipped))
            continue;
        /* 20260301 is both, and is a number wherever in the file it stands. */
        bool parsed =
            format ? parse_formatted_time(value, format, &instant)
                   : parse_iso_time(value, &instant) &&
                         (value.length > strlen("YYYYMMDD") || !is_number(batch, row, column));
        if (!parsed)
            reject_time(batch, row, column, format);
        keys[row] = (uint64_t)instant.microseconds ^ UINT64_C(1) << 63;
        found |= instant.has_offset ? HAS_OFFSET_TIMES : HAS_LOCAL_TIMES;
    }
    return found;
}

bool check_time_kind(struct batch *batch, size_t column, unsigned found, unsigned earlier)
{
    if (!found || !earlier || (found == HAS_NUMBERS) == (earlier == HAS_NUMBERS))
        return true;
    size_t first = first_present(batch, column);
    if (first < batch->count)
        reject_mixture(batch, first, column);
    return false;
}
