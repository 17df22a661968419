/* The whole rows of one block, indexed in place. */
#ifndef MLEVAL_INPUT_BATCH_H
#define MLEVAL_INPUT_BATCH_H

#include "input/field.h"
#include "input/marks.h"
#include "input/options.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX
#define NO_FIELD UINT32_MAX

/* Where one file keeps a column of the table: in a field, or else in a folder's name. */
struct place {
    uint32_t field;
    struct text name, constant;
};

/* What holds for all the rows of one file. */
struct layout {
    const char *file;
    struct dialect dialect;
    const struct input_options *options;
    const struct place *places; /* by the table's column; set for the columns in use */
    bool like_first;            /* same columns, order and dialect as the table's first file */
};

struct batch {
    const struct layout *layout;
    size_t count;
    uint64_t first_row, first_line; /* rows count from 0 over the whole table */
    unsigned worker;                /* below `jobs`, and used by one thread at a time */

    /* Field f of row r lies between the offsets ends[rows[r] + f] and ends[rows[r] + f + 1]. */
    const char *data; /* the rows in it have PADDING on either side */
    const uint32_t *ends, *rows;
    uint32_t start; /* the offset at which `first_line` begins */

    struct field_reader reader;
    struct marks marks;
    bool rejected;
    struct error error;
};

static inline struct text field_between(const char *data, const uint32_t ends[2])
{
    return (struct text){data + (uint32_t)(ends[0] + 1), ends[1] - ends[0] - 1};
}

/* The field as the file spells it: with quotes, padding and the CR of a CRLF. */
static inline struct text batch_raw(const struct batch *batch, size_t row, uint32_t field)
{
    return field_between(batch->data, batch->ends + batch->rows[row] + field);
}

/* An offset that has padding around it, for a span that is to be empty. Offset 0 may have none. */
static inline uint32_t batch_row_start(const struct batch *batch, size_t row)
{
    return batch->ends[batch->rows[row]] + 1;
}

/* Unquoted and trimmed. It lasts until the next call. */
struct text batch_value(struct batch *batch, size_t row, size_t column);

/* The row's bytes with their line end. A last row without one is given the first line's. */
struct text batch_row(const struct batch *batch, size_t row);

uint64_t batch_line(const struct batch *batch, size_t row);

/* Fails the read with `FILE:LINE: column "NAME": ` and the message; `column` may be NO_COLUMN.
 * The batch is cut before the row, so of all complaints the first in file order stands. */
void batch_reject(struct batch *batch, size_t row, size_t column, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
