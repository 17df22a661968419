#include "input/vectors.h"

#include "input/columns.h"
#include "input/number.h"

#include <math.h>
#include <stdlib.h>

static bool is_gap(char c)
{
    return c == ',' || (unsigned char)c <= ' ';
}

/* What lies between the brackets; its data is NULL if there are none. */
static struct text inside_brackets(struct text value)
{
    value = text_trim(value);
    if (value.length >= 2 && value.data[0] == '"')
        value = text_trim((struct text){value.data + 1, value.length - 2});
    bool bracketed = value.length >= 2 && (value.data[0] == '[' || value.data[0] == '{') &&
                     value.data[value.length - 1] == value.data[0] + (']' - '[');
    return bracketed ? (struct text){value.data + 1, value.length - 2} : (struct text){0};
}

size_t vector_length(struct text value)
{
    struct text items = inside_brackets(value);
    size_t count = 0;
    for (size_t i = 0; i < items.length; i++)
        count += !is_gap(items.data[i]) && (!i || is_gap(items.data[i - 1]));
    return count;
}

/* The first gap at or after `at`, looking at eight bytes at once. The data is padded. */
static const char *next_gap(const char *at, const char *end)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    for (; at < end; at += sizeof(uint64_t)) {
        uint64_t bytes, commas;
        memcpy(&bytes, at, sizeof bytes);
        commas = bytes ^ ',' * ones;
        uint64_t gaps =
            (((bytes - (' ' + 1) * ones) & ~bytes) | ((commas - ones) & ~commas)) & 0x80 * ones;
        if (gaps)
            return MINIMUM(at + __builtin_ctzll(gaps) / 8, end);
    }
    return end;
}

/* False unless there are exactly `width` items. */
static bool find_items(const char *data, struct text items, size_t width, uint32_t *starts,
                       uint32_t *ends)
{
    const char *at = items.data, *end = at + items.length;
    for (size_t count = 0;; count++) {
        while (at < end && is_gap(*at))
            at++;
        if (at == end || count == width)
            return at == end && count == width;
        starts[count] = (uint32_t)(at - data);
        at = next_gap(at, end);
        ends[count] = (uint32_t)(at - data);
    }
}

static void reject_vector(struct batch *batch, size_t row, size_t column, size_t width)
{
    struct text value = batch_value(batch, row, column);
    if (is_missing(batch->layout->options, value))
        batch_reject_missing(batch, row, column, value);
    else
        batch_reject(batch, row, column, "\"%.*s\" is not a vector of %zu numbers like the first",
                     TEXT_SHOWN(value), width);
}

static void reject_item(struct batch *batch, size_t row, size_t column, struct text item)
{
    if (is_missing(batch->layout->options, item))
        batch_reject_missing(batch, row, column, item);
    else
        batch_reject(batch, row, column, "\"%.*s\" is not a number", TEXT_SHOWN(item));
}

bool batch_vectors(struct batch *batch, size_t column, size_t width, double *numbers)
{
    uint32_t field = batch->layout->places[column].field;
    uint32_t *starts = allocate(2 * batch->count * width, sizeof *starts);
    uint32_t *ends = starts + batch->count * width;
    for (size_t row = 0; row < batch->count; row++) {
        struct text items =
            field == NO_FIELD ? (struct text){0} : inside_brackets(batch_raw(batch, row, field));
        if (items.data &&
            find_items(batch->data, items, width, starts + row * width, ends + row * width))
            continue;
        reject_vector(batch, row, column, width);
        for (size_t cell = row * width; cell < (row + 1) * width; cell++)
            starts[cell] = ends[cell] = batch_row_start(batch, row);
    }
    bool any_left = parse_numbers(batch->data, starts, ends, batch->count * width, '.', numbers);
    for (size_t cell = 0; any_left && cell < batch->count * width; cell++)
        if (isnan(numbers[cell]))
            reject_item(batch, cell / width, column,
                        text_between(batch->data + starts[cell], batch->data + ends[cell]));
    free(starts);
    return any_left;
}
