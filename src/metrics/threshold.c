/* What --best adds to the metrics of a confusion matrix. */
#include "metrics/metric.h"

#include "summary/summary.h"

static struct value threshold(const struct summary *summary)
{
    return isnan(summary->threshold) ? undefined(NO_THRESHOLD) : defined(summary->threshold);
}

static struct value youden(const struct class_counts *c)
{
    return ratio(c->tp * c->tn - c->fp * c->fn, (c->tp + c->fn) * (c->tn + c->fp),
                 ONE_ACTUAL_CLASS);
}

static struct value cost(const struct class_counts *c)
{
    return defined(c->fp * c->parameters->cost_fp + c->fn * c->parameters->cost_fn);
}

const struct metric threshold_metrics[] = {
    {"threshold", NULL, "with --best: the least score that is predicted positive", NO_DIRECTION,
     -INFINITY, INFINITY, BY_DEFAULT | READS_BACK | NO_INTERVAL, .of_summary = threshold},
    {"youden", NULL, "with --best: recall minus fpr", HIGHER, -1, 1, PER_CLASS, .of_class = youden},
    {"cost", NULL, "with --best: the false positives and negatives at --cost-fp and --cost-fn",
     LOWER, 0, INFINITY, PER_CLASS | BY_DEFAULT | A_COUNT, .of_class = cost},
    {0},
};
