/* A plain table, by columns: a matrix's cells, a curve, a ranking of models. */
#ifndef MLEVAL_REPORT_GRID_H
#define MLEVAL_REPORT_GRID_H

#include "base/arena.h"
#include "report/report.h"

enum grid_kind {
    GRID_KEYS,
    GRID_NUMBERS,
    GRID_COUNTS, /* whole numbers in full, others as GRID_NUMBERS */
    GRID_EXACT,  /* with every digit that it takes to read them back */
};

static inline enum grid_kind kind_of_metric(const struct metric *metric)
{
    return metric->traits & READS_BACK ? GRID_EXACT
           : metric->traits & A_COUNT  ? GRID_COUNTS
                                       : GRID_NUMBERS;
}

struct grid_column {
    struct text name;
    enum grid_kind kind;
    struct key *keys; /* for GRID_KEYS; the texts are borrowed */
    double *numbers;  /* for the other kinds */
};

/* A zeroed grid is empty. Add the columns first, then the rows. */
struct grid {
    const char *name; /* what it holds, such as "matrix" or "roc" */
    struct grid_column *columns;
    size_t column_count, rows, capacity;
    struct arena texts;           /* for keys that have no other owner */
    struct buffer heading, notes; /* whole lines above and below it, for the text format */
};

/* Returns the column's index. */
size_t grid_add_column(struct grid *grid, struct text name, enum grid_kind kind);

/* Returns the index of the first new row, for the caller to fill. */
size_t grid_add_rows(struct grid *grid, size_t count);
void grid_free(struct grid *grid);

#endif
