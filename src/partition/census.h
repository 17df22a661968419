/* The first pass over a table, which keeps only what the scheme needs to know of each row. */
#ifndef MLEVAL_PARTITION_CENSUS_H
#define MLEVAL_PARTITION_CENSUS_H

#include "input/table.h"
#include "partition/numbering.h"
#include "partition/row_parts.h"
#include "partition/scheme.h"

/* NO_COLUMN for those not in use. */
struct scheme_columns {
    size_t stratify, group, time, hash;
};

struct census {
    size_t table_rows, skipped;
    bool *left_out; /* by row of the table; NULL if no row is */

    /* The rest is about the rows in use, as if there were no others. */
    size_t rows;
    struct numbering classes; /* or bins */
    struct numbering groups;  /* empty without --group */
    uint64_t *keys;           /* times, or the hashes for --hash */
    struct text *class_names;
    unsigned time_kinds;
    struct arena arena;
};

bool find_scheme_columns(struct table *table, const struct scheme *scheme,
                         struct scheme_columns *columns, struct error *error);

/* Free the census even after a failure. */
bool census_take(struct census *census, struct table *table, const struct scheme *scheme,
                 const struct scheme_columns *columns, struct error *error);

/* Leaves out the rows in use that are not in this part. */
void census_keep(struct census *census, struct row_parts parts, uint32_t part);

void census_free(struct census *census);

#endif
