/* What --plot draws: panels side by side. A zeroed figure is empty, and it copies all it is given.
 */
#ifndef MLEVAL_REPORT_FIGURE_H
#define MLEVAL_REPORT_FIGURE_H

#include "base/arena.h"
#include "report/axis.h"
#include "report/report.h"

enum panel_kind { PANEL_LINES, PANEL_DENSITY, PANEL_INTERVALS, PANEL_HEAT_MAP };

/* A faint line to judge by: y = x, or one at `level` across the values' axis. */
enum guide { NO_GUIDE, GUIDE_DIAGONAL, GUIDE_LEVEL };

struct frame {
    struct axis x, y;
    enum guide guide;
    double level;
};

struct point {
    double x, y;
};

enum series_trait {
    SERIES_MARKED = 1 << 0, /* a dot on each point */
    SERIES_POOLED = 1 << 1, /* the whole input among its groups, drawn in black */
};

struct series {
    struct text name;
    unsigned traits;
    struct point *points;
    size_t count;
};

/* A value with its interval. Any of them may be NaN. */
struct span {
    struct text name;
    double value, low, high;
};

struct panel {
    enum panel_kind kind;
    struct text title;
    struct frame frame;

    struct series *series; /* of PANEL_LINES */
    size_t series_count, series_capacity, series_left_out;
    struct span *spans; /* of PANEL_INTERVALS */
    size_t span_count, span_capacity;

    /* The other two are squares of side * side weights, by rows. A density's first row is its
     * lowest, and it fills the frame; a heat map's is its highest. */
    size_t side;
    double *cells;
    struct text *names; /* of a heat map's rows and columns */
    double *totals;     /* of a heat map's rows, with any cells that are left out */
};

struct figure {
    struct panel *panels;
    size_t count, capacity;
    size_t columns;      /* panels to a row, or 0 to leave it open */
    struct buffer notes; /* whole lines, to stand under the panels */
    struct arena texts;
};

/* Each adds a panel, to which the next spans then go. Titles may be empty. */
struct panel *figure_add_panel(struct figure *figure, enum panel_kind kind, struct text title,
                               struct frame frame);
void figure_add_matrix(struct figure *figure, struct text title, const struct confusion *matrix,
                       const struct text *class_names);

/* Any number of points: those that are not finite, or too close to tell apart, are dropped.
 * Give a series the same place in each panel, and it has the same colour. */
void panel_add_series(struct figure *figure, size_t panel_index, struct text name, unsigned traits,
                      const double *x, const double *y, size_t count);
void figure_add_span(struct figure *figure, struct span span);

/* Appends a section's keys as a name for a series or a panel: `region north, fold 3`. */
void add_section_name(struct buffer *out, const struct text *names, const struct key *keys,
                      size_t count);

void figure_free(struct figure *figure);

#endif
