/* Long output is formatted on several threads, and written in order. */
#ifndef MLEVAL_REPORT_CHUNKS_H
#define MLEVAL_REPORT_CHUNKS_H

#include "report/format.h"

/* What a format is writing: a report or a grid. */
struct writing {
    const struct report *report;
    const struct grid *grid;
    const struct style *style;
    const struct text *names; /* of the key columns or the grid's, as the format spells them */
};

typedef void item_writer(struct buffer *out, const void *context, size_t index);

/* Writes items 0 to count - 1, each of which holds about `values` values. */
void write_items(struct output *output, unsigned jobs, size_t count, size_t values,
                 item_writer *add_item, const void *context);

/* The mean number of results in a section. */
size_t results_per_section(const struct report *report);

#endif
