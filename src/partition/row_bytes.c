#include "partition/row_bytes.h"

#include "base/cpu.h"
#include "partition/bytes.h"

#include <stdlib.h>

void use_all_columns(struct table *table)
{
    for (size_t column = 0; column < table_names(table)->count; column++)
        table_use(table, column);
}

static const char *find_difference(const struct table *table, const struct layout *layout)
{
    const struct dialect *first = &table_layout(table)->dialect, *this = &layout->dialect;
    size_t fields = 0;
    for (size_t column = 0; column < table_names(table)->count; column++)
        fields += layout->places[column].field != NO_FIELD;
    if (this->separator != first->separator)
        return "separator differs";
    if (this->backslash != first->backslash || this->no_quotes != first->no_quotes)
        return "quoting differs";
    return this->ragged || first->ragged || fields != this->named ? "columns differ" : NULL;
}

void check_copyable(const struct table *table, struct batch *batch)
{
    if (batch->layout->like_first || !batch->count)
        return;
    const char *difference = find_difference(table, batch->layout);
    if (difference)
        batch_reject(batch, 0, NO_COLUMN,
                     "its %s from %s, so their rows cannot share one header; convert one of them",
                     difference, table_layout(table)->file);
}

static const char *end_of(struct text text)
{
    return text.data + text.length;
}

ALWAYS_INLINE struct row row_as_it_is(const struct batch *batch, size_t row)
{
    struct text last = batch_raw(batch, row, (uint32_t)batch->layout->dialect.named - 1);
    struct text whole = is_line_end(*end_of(last))
                            ? text_between(batch_raw(batch, row, 0).data, end_of(last) + 1)
                            : batch_row(batch, row);
    return (struct row){whole.data, (uint32_t)(end_of(without_line_end(last)) - whole.data),
                        (uint32_t)whole.length};
}

/* The rebuilt rows may still move, so each is given its address once all are there. */
static void locate_rebuilt(struct row_bytes *rows, size_t count)
{
    rows->bytes = rows->rebuilt.length;
    const char *data = buffer_room(&rows->rebuilt, SHORT_ROW) - rows->bytes;
    for (size_t i = 0; i < count; data += rows->list[i++].length)
        rows->list[i].data = data;
}

static struct row rebuild_row(struct buffer *into, const struct table *table,
                              const struct batch *batch, size_t row, size_t hidden)
{
    const struct dialect *first = &table_layout(table)->dialect;
    size_t start = into->length, columns = table_names(table)->count;
    for (size_t column = 0, written = 0; column < columns; column++) {
        const struct place *place = &batch->layout->places[column];
        if (column == hidden)
            continue;
        if (written++)
            buffer_add_byte(into, first->separator);
        if (place->field == NO_FIELD)
            buffer_add_field(into, first, place->constant);
        else
            buffer_add(into, without_line_end(batch_raw(batch, row, place->field)));
    }
    size_t cut = into->length - start;
    struct row old = row_as_it_is(batch, row);
    struct text tail = {old.data + old.cut, old.length - old.cut};
    if (!batch->layout->like_first) {
        buffer_repeat(into, first->separator, first->width - first->named);
        tail = text_after(tail, without_line_end(tail).length);
    }
    buffer_add(into, tail);
    return (struct row){NULL, (uint32_t)cut, (uint32_t)(into->length - start)};
}

void row_bytes_of_batch(struct row_bytes *rows, const struct table *table,
                        const struct batch *batch, size_t hidden)
{
    RESERVE(rows->list, rows->capacity, batch->count);
    rows->rebuilt.length = 0;
    if (batch->layout->like_first && hidden == NO_COLUMN &&
        table_names(table)->count == batch->layout->dialect.named) {
        size_t bytes = 0;
        for (size_t row = 0; row < batch->count; bytes += rows->list[row++].length)
            rows->list[row] = row_as_it_is(batch, row);
        rows->bytes = bytes;
        return;
    }
    for (size_t row = 0; row < batch->count; row++)
        rows->list[row] = rebuild_row(&rows->rebuilt, table, batch, row, hidden);
    locate_rebuilt(rows, batch->count);
}

/* Finds at most `most` fields of the header, as they are spelled. */
static size_t split_header(struct text header, const struct dialect *dialect, struct text *fields,
                           size_t most)
{
    struct field_reader reader = {0};
    size_t count = 0;
    for (bool more = true; more && count < most; count++) {
        const char *start = header.data, *stop = end_of(header) - 1;
        while (dialect->separator == ' ' && header.data[0] == ' ')
            header = text_after(header, 1);
        if (dialect->separator == ' ' && is_line_end(header.data[0]))
            break;
        more = field_read(&reader, dialect, header, &stop) == FIELD_THEN_MORE;
        fields[count] = without_line_end(text_between(start, stop));
        header = text_between(stop + 1, end_of(header));
    }
    field_reader_free(&reader);
    return count;
}

/* A byte-order mark, and the `# ` that NumPy puts before the names. */
static size_t header_prefix(struct text header, struct text first_name)
{
    size_t length = header.length - without_mark(header).length;
    if (header.data[length] == '#' && !text_starts_with(first_name, "#"))
        while (header.data[length] == '#' || header.data[length] == ' ')
            length++;
    return length;
}

static struct row rebuild_header(struct buffer *into, const struct table *table, size_t hidden)
{
    const struct dialect *dialect = &table_layout(table)->dialect;
    const struct names *names = table_names(table);
    /* field_read looks one byte past its text. */
    char *copy = text_copy(table_header(table));
    struct text header = {copy, table_header(table).length};
    struct text *fields = allocate(dialect->named, sizeof *fields);
    size_t prefix = header_prefix(header, names->list[0]);
    size_t count = split_header(text_after(header, prefix), dialect, fields, dialect->named);
    buffer_add(into, (struct text){header.data, prefix});

    /* R writes no name over its row names. */
    size_t unnamed = dialect->named - count;
    for (size_t column = unnamed, written = 0; column < names->count; column++) {
        if (column == hidden)
            continue;
        if (written++)
            buffer_add_byte(into, dialect->separator);
        if (column < dialect->named)
            buffer_add(into, fields[column - unnamed]);
        else
            buffer_add_field(into, dialect, names->list[column]);
    }
    size_t cut = into->length;
    buffer_add(into, text_between(end_of(fields[count - 1]), end_of(header)));
    free(fields);
    free(copy);
    return (struct row){NULL, (uint32_t)cut, (uint32_t)into->length};
}

void row_bytes_of_header(struct row_bytes *rows, const struct table *table, size_t hidden)
{
    RESERVE(rows->list, rows->capacity, 1);
    rows->rebuilt.length = 0;
    rows->list[0] = table_header(table).length ? rebuild_header(&rows->rebuilt, table, hidden)
                                               : (struct row){0};
    locate_rebuilt(rows, 1);
}

void row_bytes_free(struct row_bytes *rows)
{
    free(rows->list);
    buffer_free(&rows->rebuilt);
}
