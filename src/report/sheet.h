/* Text in columns, aligned by display width. */
#ifndef MLEVAL_REPORT_SHEET_H
#define MLEVAL_REPORT_SHEET_H

#include "report/format.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"

/* Numbers line up on their points, under a header that is flush right. */
enum alignment { WORDS, NUMBERS };

struct sheet {
    size_t rows, columns;
    bool has_header;   /* row 0 */
    size_t fixed;      /* columns that are repeated if the rest must be set out in several blocks */
    size_t most_width; /* of a block, or 0 for no limit */
    const void *context;
    /* Appends printable text. It is called more than once for a cell, and from several threads. */
    enum alignment (*add_cell)(struct buffer *out, const void *context, size_t row, size_t column);
    /* The terminal code that colours a cell, or NULL. This may be NULL itself. */
    const char *(*colour_of)(const void *context, size_t row, size_t column);
};

void write_sheet(struct output *output, const struct sheet *sheet, const struct style *style);

/* The width that it would take in one block. */
size_t sheet_width(const struct sheet *sheet);

#endif
