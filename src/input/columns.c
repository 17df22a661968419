#include "input/columns.h"

#include "base/unicode.h"
#include "input/number.h"

#include <math.h>

enum { CHUNK = 512 };

bool is_missing(const struct input_options *options, struct text value)
{
    const char *words = options->missing_words ? options->missing_words : "NA,N/A,NaN,NULL,\\N";
    return !value.length || text_is_one_of(value, words);
}

void batch_reject_missing(struct batch *batch, size_t row, size_t column, struct text value)
{
    if (batch->layout->options->skip_missing)
        return;
    if (value.length)
        batch_reject(batch, row, column,
                     "\"%.*s\" is a missing value; drop such rows with --skip-missing, or list "
                     "the words that mean missing with --na",
                     TEXT_SHOWN(value));
    else
        batch_reject(batch, row, column,
                     "the value is missing; drop such rows with --skip-missing");
}

static const char *why_not_a_number(const struct dialect *dialect, struct text value)
{
    double number;
    if (text_is_one_of(value, "inf,+inf,-inf,infinity,+infinity,-infinity"))
        return "is not a finite number";
    if (!dialect->decimal_comma && parse_number(value, ',', &number))
        return "is not a number; if the comma is a decimal mark, give --decimal-comma";
    if (!dialect->decimal_point && parse_number(value, '.', &number))
        return "has a decimal point, but --decimal-comma was given";
    return "is not a number";
}

static bool parse_with_mark(struct batch *batch, size_t row, size_t column, struct text value,
                            char mark, double *number)
{
    if (!parse_number(value, mark, number))
        return false;
    if (memchr(value.data, mark, value.length))
        batch_note_mark(batch, mark, row, column);
    return true;
}

/* For a field that the vector parser left. NaN if it is missing or bad. */
static double parse_carefully(struct batch *batch, size_t row, size_t column, struct buffer *clean)
{
    const struct dialect *dialect = &batch->layout->dialect;
    struct text value = batch_value(batch, row, column);
    clean->length = 0;
    if (!is_ascii(value) && buffer_add_composed(clean, value))
        value = buffer_text(clean);
    double number;
    if ((dialect->decimal_point && parse_with_mark(batch, row, column, value, '.', &number)) ||
        (dialect->decimal_comma && parse_with_mark(batch, row, column, value, ',', &number)))
        return number;
    if (is_missing(batch->layout->options, value))
        batch_reject_missing(batch, row, column, value);
    else
        batch_reject(batch, row, column, "\"%.*s\" %s", TEXT_SHOWN(value),
                     why_not_a_number(dialect, value));
    return NAN;
}

struct spans {
    uint32_t starts[CHUNK], ends[CHUNK];
};

static void find_spans(const struct batch *batch, uint32_t field, size_t from, size_t count,
                       struct spans *restrict spans)
{
    const uint32_t *ends = batch->ends + field, *rows = batch->rows + from;
    for (size_t i = 0; i < count; i++) {
        spans->starts[i] = ends[rows[i]] + 1;
        spans->ends[i] = ends[rows[i] + 1];
    }
}

static void strip_spans(const char *data, size_t count, struct spans *spans)
{
    for (size_t i = 0; i < count; i++) {
        struct text value = text_trim(text_between(data + spans->starts[i], data + spans->ends[i]));
        bool quoted =
            value.length >= 2 && value.data[0] == '"' && value.data[value.length - 1] == '"';
        spans->starts[i] = (uint32_t)(value.data - data) + quoted;
        spans->ends[i] = (uint32_t)(value.data + value.length - data) - quoted;
    }
}

static bool is_wrapping(char c)
{
    return is_blank(c) || c == '"';
}

static char likely_mark(const struct batch *batch)
{
    const struct dialect *dialect = &batch->layout->dialect;
    return !dialect->decimal_comma || batch->marks.point.found ? '.' : ',';
}

static void note_first_mark(struct batch *batch, size_t column, size_t from, size_t count,
                            const struct spans *spans, char mark)
{
    for (size_t i = 0; i < count; i++)
        if (memchr(batch->data + spans->starts[i], mark, spans->ends[i] - spans->starts[i])) {
            batch_note_mark(batch, mark, from + i, column);
            return;
        }
}

/* Returns how many fields it left as NaN. Once stripping was needed, `wrapped` keeps it on. */
static size_t parse_chunk(struct batch *batch, size_t column, size_t from, size_t count,
                          bool *wrapped, double *numbers)
{
    const struct dialect *dialect = &batch->layout->dialect;
    uint32_t field = batch->layout->places[column].field;
    if (field == NO_FIELD) {
        for (size_t i = 0; i < count; i++)
            numbers[i] = NAN;
        return count;
    }
    struct spans spans;
    find_spans(batch, field, from, count, &spans);
    *wrapped |=
        is_wrapping(batch->data[spans.starts[0]]) || is_wrapping((batch->data + spans.ends[0])[-1]);
    if (*wrapped)
        strip_spans(batch->data, count, &spans);
    char mark = likely_mark(batch);
    if (dialect->decimal_point && dialect->decimal_comma)
        note_first_mark(batch, column, from, count, &spans, mark);
    size_t left = parse_numbers(batch->data, spans.starts, spans.ends, count, mark, numbers);
    *wrapped |= left > count / 8;
    return left;
}

/* --na may list numbers, such as -999. */
static bool drop_missing_numbers(struct batch *batch, size_t column, double *numbers)
{
    struct text words = text_of(batch->layout->options->missing_words), word;
    bool any = false;
    for (double missing; text_next_item(&words, ',', &word);) {
        if (!parse_number(text_trim(word), '.', &missing))
            continue;
        for (size_t row = 0; row < batch->count; row++)
            if (numbers[row] == missing) {
                batch_reject_missing(batch, row, column, word);
                numbers[row] = NAN;
                any = true;
            }
    }
    return any;
}

bool batch_numbers(struct batch *batch, size_t column, double *numbers)
{
    struct buffer clean = {0};
    bool wrapped = false, any_missing = false;
    for (size_t from = 0; from < batch->count; from += CHUNK) {
        size_t count = MINIMUM(CHUNK, batch->count - from);
        if (!parse_chunk(batch, column, from, count, &wrapped, numbers + from))
            continue;
        for (size_t row = from; row < MINIMUM(from + count, batch->count); row++)
            if (isnan(numbers[row])) {
                numbers[row] = parse_carefully(batch, row, column, &clean);
                any_missing |= isnan(numbers[row]);
            }
    }
    buffer_free(&clean);
    if (batch->layout->options->missing_words)
        any_missing |= drop_missing_numbers(batch, column, numbers);
    return any_missing;
}
