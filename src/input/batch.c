#include "input/batch.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

struct text batch_value(struct batch *batch, size_t row, size_t column)
{
    const struct place *place = &batch->layout->places[column];
    if (place->field == NO_FIELD)
        return place->constant;
    return field_value(&batch->reader, &batch->layout->dialect,
                       batch_raw(batch, row, place->field));
}

struct text batch_row(const struct batch *batch, size_t row)
{
    const uint32_t *first = batch->ends + batch->rows[row];
    const uint32_t *last = first + batch->layout->dialect.least;
    while (!is_line_end(batch->data[*last]))
        last++;
    return (struct text){batch->data + (uint32_t)(*first + 1), *last - *first};
}

static uint64_t line_of_field(const struct batch *batch, size_t row, uint32_t field)
{
    const char *start = batch_raw(batch, row, field).data;
    return batch->first_line + count_lines(text_between(batch->data + batch->start, start));
}

uint64_t batch_line(const struct batch *batch, size_t row)
{
    return line_of_field(batch, row, 0);
}

void batch_reject(struct batch *batch, size_t row, size_t column, const char *format, ...)
{
    if (batch->rejected && row >= batch->count)
        return;
    const struct place *place = column == NO_COLUMN ? NULL : &batch->layout->places[column];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(batch->error.message, sizeof batch->error.message, format, arguments);
    va_end(arguments);
    if (place)
        error_prepend(&batch->error, "column \"%.*s\": ", TEXT_SHOWN(place->name));
    error_prepend(&batch->error, "%s:%" PRIu64 ": ", batch->layout->file,
                  line_of_field(batch, row, place && place->field != NO_FIELD ? place->field : 0));
    batch->rejected = true;
    batch->count = row;
}
