/* One field at a time through libcsv, the authority on what CSV means. */
#ifndef MLEVAL_INPUT_FIELD_H
#define MLEVAL_INPUT_FIELD_H

#include "base/buffer.h"
#include "input/dialect.h"

#include <csv.h>

/* A zeroed reader is ready for use. */
struct field_reader {
    struct csv_parser parser;
    bool started, ended;
    struct buffer value;
};

enum field_end { FIELD_THEN_MORE, FIELD_THEN_LINE_END, FIELD_UNFINISHED, FIELD_BAD_QUOTE };

/* Reads the field that starts `bytes` into `reader->value`, and points `stop` at the separator or
 * at the last byte of the line end. The byte after `bytes` must be readable. */
enum field_end field_read(struct field_reader *reader, const struct dialect *dialect,
                          struct text bytes, const char **stop);

/* The value of a field whose bounds are known, trimmed. It lasts until the reader's next use. */
struct text field_value(struct field_reader *reader, const struct dialect *dialect,
                        struct text raw);

void field_reader_free(struct field_reader *reader);

#endif
