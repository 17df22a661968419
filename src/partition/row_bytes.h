/* The bytes of rows and of the header as they are written out: unchanged wherever possible, and
 * always in the columns of the table's first file. */
#ifndef MLEVAL_PARTITION_ROW_BYTES_H
#define MLEVAL_PARTITION_ROW_BYTES_H

#include "input/table.h"
#include "partition/quoting.h"

/* A new column belongs at `cut`: after the last field, and before any spare separator. */
struct row {
    const char *data; /* with SHORT_ROW bytes of padding after it */
    uint32_t cut, length;
};

/* A zeroed list is empty. */
struct row_bytes {
    struct row *list;
    size_t capacity, bytes;
    struct buffer rebuilt;
};

/* Every file must then have every column. */
void use_all_columns(struct table *table);

/* Rejects a batch from a file whose rows cannot stand under the first file's header. */
void check_copyable(const struct table *table, struct batch *batch);

/* Columns that come from folder names are added. `hidden` is left out, and may be NO_COLUMN. */
void row_bytes_of_batch(struct row_bytes *rows, const struct table *table,
                        const struct batch *batch, size_t hidden);

/* The header as a list of one row, which is empty if the table has none. */
void row_bytes_of_header(struct row_bytes *rows, const struct table *table, size_t hidden);

void row_bytes_free(struct row_bytes *rows);

#endif
