/* What every report says of its input. */
#include "metrics/metric.h"

#include "summary/summary.h"

static struct value rows_used(const struct summary *summary)
{
    return defined((double)summary->totals.rows);
}

static struct value total_weight(const struct summary *summary)
{
    return defined(summary->totals.weight);
}

static struct value rows_skipped(const struct summary *summary)
{
    return defined((double)summary->totals.skipped);
}

#define COUNTED NO_DIRECTION, 0, INFINITY, BY_DEFAULT | BY_DEFAULT_FOR_MANY | A_COUNT | OF_THE_RUN

const struct metric run_metrics[] = {
    {"n", NULL, "rows used", COUNTED, .of_summary = rows_used},
    {"weight", NULL, "sum of the rows' weights, with --weight", COUNTED,
     .of_summary = total_weight},
    {"skipped", NULL, "rows dropped by --skip-missing", COUNTED, .of_summary = rows_skipped},
    {0},
};
