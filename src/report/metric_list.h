/* The table that --list-metrics prints. */
#ifndef MLEVAL_REPORT_METRIC_LIST_H
#define MLEVAL_REPORT_METRIC_LIST_H

#include "base/arena.h"
#include "report/grid.h"

/* Fills an empty grid with a row for each name that -m takes.
 * A brief list leaves out the ranges and the aliases. */
void list_metrics(struct grid *grid, const struct metric *const *tables, bool brief);

#endif
