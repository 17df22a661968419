/* Tables that are printed in place of a report: a matrix's cells, or a curve. */
#ifndef MLEVAL_EVAL_VIEWS_H
#define MLEVAL_EVAL_VIEWS_H

#include "eval/evaluation.h"
#include "report/grid.h"

struct view {
    const char *name;
    const char *columns; /* comma-separated */
    unsigned needs;
    /* Adds one class's rows, or the summary's if it is no ranking's view. Fills the last columns.
     */
    void (*add_rows)(struct grid *grid, const struct view *view,
                     const struct evaluation *evaluation, const struct summary *summary,
                     uint32_t class);
    size_t key_count; /* how many of its first columns hold text */
};

extern const struct view matrix_view, calibration_view;

/* In the order of CURVE_NAMES. */
#define CURVE_NAMES "roc,pr,det,calibration,lift,thresholds"
extern const struct view *const curve_views[];

/* The view of every group and fold, after their keys. Curves of rankings are the positive class's,
 * or if there is none each class's, after a column that names it. */
struct grid view_grid(const struct view *view, const struct evaluation *evaluation);

/* The view of one summary, and of one class if it is a ranking's. */
struct grid view_of_summary(const struct view *view, const struct evaluation *evaluation,
                            const struct summary *summary, uint32_t class);

/* The columns that `add_rows` fills. */
struct grid_column *own_columns(const struct grid *grid, const struct view *view);

#endif
