/* The views that have a row for each threshold. */
#include "eval/views.h"

#include "metrics/choice.h"
#include "metrics/losses.h"

#include <math.h>

enum { MOST_COLUMNS = 12 };

typedef struct value column_function(const struct class_counts *);

static struct value flagged(const struct class_counts *c)
{
    return defined((c->tp + c->fp) / (c->tp + c->fp + c->fn + c->tn));
}

static struct value lift(const struct class_counts *c)
{
    return ratio(c->tp, (c->tp + c->fn) * flagged(c).number, NULL);
}

/* A column is a metric of one class, found by its name. */
static column_function *function_of(struct text name)
{
    static const struct metric *const tables[] = {class_metrics, NULL};
    struct choice choice;
    if (choice_find(&choice, tables, name, IGNORE_ERROR))
        return choice.metric->of_class;
    return text_is_one_of(name, "lift") ? lift : flagged;
}

struct tracing {
    struct grid *grid;
    const struct view *view;
    const struct ranking *ranking;
    column_function *functions[MOST_COLUMNS];
    size_t count;
    size_t wanted, taken; /* points, if the curve is thinned */
};

/* Thinning keeps the ends, and points at even steps of the way along both axes of the ROC curve. */
static bool is_kept(struct tracing *tracing, double tp, double fp)
{
    double positives = tracing->ranking->positives.weight,
           negatives = tracing->ranking->negatives.weight;
    if (!tracing->wanted)
        return true;
    double way = ((positives > 0 ? tp / positives : fp / negatives) +
                  (negatives > 0 ? fp / negatives : tp / positives)) /
                 2;
    size_t steps = (size_t)(way * (double)(tracing->wanted - 1));
    if (steps < tracing->taken)
        return false;
    tracing->taken = steps + 1;
    return true;
}

static void set_point(const struct tracing *tracing, struct grid_column *columns, size_t row,
                      double threshold, double tp, double fp)
{
    const struct ranking *ranking = tracing->ranking;
    struct class_counts counts = {tp, fp, ranking->positives.weight - tp,
                                  ranking->negatives.weight - fp, ranking->parameters};
    columns[0].numbers[row] = threshold;
    for (size_t column = 1; column < tracing->count; column++)
        columns[column].numbers[row] = tracing->functions[column](&counts).number;
}

/* Without the point where nothing is flagged, the area under the table would fall short. */
static void trace_origin(struct tracing *tracing)
{
    size_t row = grid_add_rows(tracing->grid, 1);
    set_point(tracing, own_columns(tracing->grid, tracing->view), row, INFINITY, 0, 0);
    tracing->taken = 1;
}

static void trace_stretch(void *context, const struct stretch *stretch)
{
    struct tracing *tracing = context;
    size_t row = grid_add_rows(tracing->grid, stretch->count);
    struct grid_column *columns = own_columns(tracing->grid, tracing->view);
    for (size_t i = 1; i <= stretch->count; i++)
        if (is_kept(tracing, stretch->tp[i], stretch->fp[i]))
            set_point(tracing, columns, row++, number_of_key(stretch->keys[i]), stretch->tp[i],
                      stretch->fp[i]);
    tracing->grid->rows = row;
}

static void add_points(struct grid *grid, const struct view *view,
                       const struct evaluation *evaluation, const struct summary *summary,
                       uint32_t class)
{
    struct tracing tracing = {grid, view, &summary->scores.rankings[class],
                              .wanted = evaluation->request->points};
    struct text list = text_of(view->columns), name;
    while (text_next_item(&list, ',', &name))
        tracing.functions[tracing.count++] = function_of(name);
    if (view == curve_views[0])
        trace_origin(&tracing);
    for (size_t segment = 0; segment < ranking_segments(tracing.ranking); segment++)
        ranking_walk(tracing.ranking, segment, trace_stretch, &tracing);
}

#define CURVE(name, columns)                                                                       \
    &(const struct view)                                                                           \
    {                                                                                              \
        name, "threshold," columns, WHOLE_CURVES, .add_rows = add_points                           \
    }

const struct view *const curve_views[] = {
    CURVE("roc", "fpr,tpr"),
    CURVE("pr", "recall,precision"),
    CURVE("det", "fpr,fnr"),
    &calibration_view,
    CURVE("lift", "flagged,recall,lift"),
    CURVE("thresholds", "tp,fp,fn,tn,precision,recall,specificity,f1"),
};
