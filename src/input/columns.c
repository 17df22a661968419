#include "input/columns.h"

#include "base/unicode.h"
#include "input/number.h"

#include <math.h>

enum { CHUNK = 512 };

bool is_missing(const struct input_options *options, struct text value)
{
    const char *words = options->missing_words ? options->missing_words : USUAL_MISSING;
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

static const char *why_not_a_number(const struct layout *layout, struct text value)
{
    const struct dialect *dialect = &layout->dialect;
    double number;
    if (text_is_one_of(value, "inf,+inf,-inf,infinity,+infinity,-infinity"))
        return "is not a finite number";
    if (!dialect->decimal_comma && parse_number(value, ',', &number))
        return "is not a number; if the comma is a decimal mark, give --decimal-comma; if it "
               "separates thousands, remove it";
    if (!dialect->decimal_point && parse_number(value, '.', &number))
        return layout->options->decimal_comma
                   ? "has a decimal point, but --decimal-comma was given"
                   : "has a point, which between semicolons may separate thousands; if so remove "
                     "it, and if it is the decimal mark, give --decimal-point";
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
                     why_not_a_number(batch->layout, value));
    return NAN;
}

/* Some columns, whose cells are taken row by row. */
struct cells {
    struct batch *batch;
    const size_t *columns;
    size_t width;
    bool wrapped; /* fields were seen to have quotes or spaces around them */
};

struct spans {
    uint32_t starts[CHUNK], ends[CHUNK];
};

static size_t cell_count(const struct cells *cells)
{
    return cells->batch->count * cells->width;
}

/* A folder's value is in no field. It gets an empty span, and so is parsed carefully. */
static void find_spans(const struct cells *cells, size_t from, size_t count,
                       struct spans *restrict spans)
{
    const struct place *places = cells->batch->layout->places;
    const uint32_t *ends = cells->batch->ends, *row = cells->batch->rows + from / cells->width;
    uint32_t field = places[cells->columns[0]].field;
    if (cells->width == 1 && field != NO_FIELD) {
        for (size_t i = 0; i < count; i++) {
            spans->starts[i] = ends[row[i] + field] + 1;
            spans->ends[i] = ends[row[i] + field + 1];
        }
        return;
    }
    uint32_t empty = batch_row_start(cells->batch, 0);
    for (size_t i = 0, place = from % cells->width; i < count; row++, place = 0)
        for (size_t end = MINIMUM(count, i + cells->width - place); i < end; i++) {
            field = places[cells->columns[place++]].field;
            spans->starts[i] = field == NO_FIELD ? empty : ends[*row + field] + 1;
            spans->ends[i] = field == NO_FIELD ? empty : ends[*row + field + 1];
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

static bool is_wrapped(const char *data, const struct spans *spans, size_t i)
{
    char first = data[spans->starts[i]], last = (data + spans->ends[i])[-1];
    return is_blank(first) || first == '"' || is_blank(last);
}

static char likely_mark(const struct batch *batch)
{
    const struct dialect *dialect = &batch->layout->dialect;
    return !dialect->decimal_comma || batch->marks.point.found ? '.' : ',';
}

static void note_first_mark(const struct cells *cells, size_t from, size_t count,
                            const struct spans *spans, char mark)
{
    const char *data = cells->batch->data;
    for (size_t i = 0; i < count; i++)
        if (memchr(data + spans->starts[i], mark, spans->ends[i] - spans->starts[i])) {
            batch_note_mark(cells->batch, mark, (from + i) / cells->width,
                            cells->columns[(from + i) % cells->width]);
            return;
        }
}

/* Returns how many cells it left as NaN. */
static size_t parse_chunk(struct cells *cells, size_t from, size_t count, double *numbers)
{
    const char *data = cells->batch->data;
    const struct dialect *dialect = &cells->batch->layout->dialect;
    struct spans spans;
    find_spans(cells, from, count, &spans);
    cells->wrapped |=
        is_wrapped(data, &spans, 0) || is_wrapped(data, &spans, MINIMUM(cells->width, count) - 1);
    if (cells->wrapped)
        strip_spans(data, count, &spans);
    char mark = likely_mark(cells->batch);
    if (dialect->decimal_point && dialect->decimal_comma)
        note_first_mark(cells, from, count, &spans, mark);
    size_t left = parse_numbers(data, spans.starts, spans.ends, count, mark, numbers);
    cells->wrapped |= left > count / 8;
    return left;
}

/* --na may list numbers, such as -999. */
static bool drop_missing_numbers(const struct cells *cells, double *numbers)
{
    struct text words = text_of(cells->batch->layout->options->missing_words), word;
    bool any = false;
    for (double missing; text_next_item(&words, ',', &word);) {
        if (!parse_number(text_trim(word), '.', &missing))
            continue;
        for (size_t cell = 0; cell < cell_count(cells); cell++)
            if (numbers[cell] == missing) {
                batch_reject_missing(cells->batch, cell / cells->width,
                                     cells->columns[cell % cells->width], word);
                numbers[cell] = NAN;
                any = true;
            }
    }
    return any;
}

bool batch_number_rows(struct batch *batch, const size_t *columns, size_t width, double *numbers)
{
    struct cells cells = {batch, columns, width, false};
    struct buffer clean = {0};
    bool any_missing = false;
    for (size_t from = 0; from < cell_count(&cells); from += CHUNK) {
        size_t count = MINIMUM(CHUNK, cell_count(&cells) - from);
        if (!parse_chunk(&cells, from, count, numbers + from))
            continue;
        for (size_t cell = from; cell < MINIMUM(from + count, cell_count(&cells)); cell++)
            if (isnan(numbers[cell])) {
                numbers[cell] = parse_carefully(batch, cell / width, columns[cell % width], &clean);
                any_missing |= isnan(numbers[cell]);
            }
    }
    buffer_free(&clean);
    if (batch->layout->options->missing_words)
        any_missing |= drop_missing_numbers(&cells, numbers);
    return any_missing;
}
