#include "input/record.h"

#include "input/bounds.h"

#include <stdlib.h>

enum record_end record_read(struct record *record, const struct dialect *dialect, struct text bytes)
{
    record->line = (struct text){bytes.data, 0};
    for (record->count = 0; record->count < MAX_COLUMNS;) {
        struct text rest = text_after(bytes, record->line.length);
        const char *stop;
        enum field_end end = field_read(&record->reader, dialect, rest, &stop);
        if (end == FIELD_UNFINISHED)
            return RECORD_UNFINISHED;
        if (end == FIELD_BAD_QUOTE)
            return RECORD_BAD_QUOTE;
        RESERVE(record->fields, record->capacity, record->count + 1);
        record->fields[record->count++] = text_between(rest.data, stop);
        record->line = text_between(bytes.data, stop + 1);
        if (end == FIELD_THEN_LINE_END)
            return RECORD_WHOLE;
    }
    return RECORD_TOO_WIDE;
}

bool fail_on_record(enum record_end end, const struct dialect *dialect, struct error *error)
{
    if (end == RECORD_TOO_WIDE)
        return fail(error, COLUMN_LIMIT_MESSAGE);
    return fail(error, "%s; %s",
                end == RECORD_UNFINISHED ? "a quote is never closed"
                                         : "a quoted field goes on after its closing quote",
                dialect->backslash ? "if a backslash is plain text here, give --escape double"
                                   : "if quotes are written as \\\", give --escape backslash");
}

size_t record_filled(const struct record *record)
{
    size_t filled = 0;
    for (size_t i = 0; i < record->count; i++)
        filled += record_cell(record, i).length > 0;
    return filled;
}

size_t record_extent(const struct record *record)
{
    size_t extent = record->count;
    while (extent && !record_cell(record, extent - 1).length)
        extent--;
    return extent;
}

void record_free(struct record *record)
{
    free(record->fields);
    field_reader_free(&record->reader);
}
