/* One row through libcsv: the header, the rows sampled below it, and irregular rows. */
#ifndef MLEVAL_INPUT_RECORD_H
#define MLEVAL_INPUT_RECORD_H

#include "input/field.h"

enum record_end { RECORD_WHOLE, RECORD_UNFINISHED, RECORD_BAD_QUOTE, RECORD_TOO_WIDE };

/* A zeroed record is ready for use. Its texts point into the bytes that it was read from. */
struct record {
    struct text line; /* with its line end; after a failure, up to the field at fault */
    struct text *fields;
    size_t count, capacity;
    struct field_reader reader;
};

/* Reads the row that starts `bytes`. The byte after them must be readable. */
enum record_end record_read(struct record *record, const struct dialect *dialect,
                            struct text bytes);

/* Fails with the cause of an end other than RECORD_WHOLE. */
bool fail_on_record(enum record_end end, const struct dialect *dialect, struct error *error);

/* A field without its padding and outer quotes: enough to tell what kind of thing it holds. */
static inline struct text bare(struct text raw)
{
    raw = text_trim(raw);
    if (raw.length >= 2 && raw.data[0] == '"' && raw.data[raw.length - 1] == '"')
        return text_trim((struct text){raw.data + 1, raw.length - 2});
    return raw;
}

/* Bare, and empty past the last field. */
static inline struct text record_cell(const struct record *record, size_t field)
{
    return field < record->count ? bare(record->fields[field]) : text_of("");
}

size_t record_filled(const struct record *record);

/* The number of fields up to the last that is filled. */
size_t record_extent(const struct record *record);

void record_free(struct record *record);

#endif
