#include "report/figure.h"

#include "base/sort.h"
#include "report/notation.h"

#include <stdlib.h>

/* A series is kept to about a pixel, in a panel that is a few hundred wide. */
enum { STEPS_PER_AXIS = 600, MOST_SERIES = 200, MOST_CLASSES = 100 };

struct panel *figure_add_panel(struct figure *figure, enum panel_kind kind, struct text title,
                               struct frame frame)
{
    RESERVE(figure->panels, figure->capacity, figure->count + 1);
    struct panel *panel = &figure->panels[figure->count++];
    *panel =
        (struct panel){.kind = kind, .title = arena_copy(&figure->texts, title), .frame = frame};
    return panel;
}

static double step_of(struct axis axis, const double *values, size_t count)
{
    if (axis.low == axis.high) {
        axis = EMPTY_AXIS;
        for (size_t i = 0; i < count; i++)
            axis_include(&axis, values[i]);
    }
    return axis.high / STEPS_PER_AXIS - axis.low / STEPS_PER_AXIS;
}

static void add_point(struct series *series, size_t *capacity, struct point point)
{
    RESERVE(series->points, *capacity, series->count + 1);
    series->points[series->count++] = point;
}

/* The point before a move is kept too, so that corners stay square. */
static void thin(struct series *series, struct point step, const double *x, const double *y,
                 size_t count)
{
    size_t capacity = 0;
    struct point kept = {NAN, NAN}, skipped = {NAN, NAN};
    for (size_t i = 0; i < count; i++) {
        struct point point = {x[i], y[i]};
        if (!isfinite(point.x) || !isfinite(point.y))
            continue;
        if (fabs(point.x - kept.x) <= step.x && fabs(point.y - kept.y) <= step.y) {
            skipped = point;
            continue;
        }
        if (fabs(point.x - skipped.x) > step.x || fabs(point.y - skipped.y) > step.y)
            add_point(series, &capacity, skipped);
        add_point(series, &capacity, kept = point);
        skipped = (struct point){NAN, NAN};
    }
    if (!isnan(skipped.x))
        add_point(series, &capacity, skipped);
}

void panel_add_series(struct figure *figure, size_t panel_index, struct text name, unsigned traits,
                      const double *x, const double *y, size_t count)
{
    struct panel *panel = &figure->panels[panel_index];
    if (panel->series_count >= MOST_SERIES && !(traits & SERIES_POOLED)) {
        panel->series_left_out++;
        return;
    }
    struct series series = {.name = arena_copy(&figure->texts, name), .traits = traits};
    struct point step = {step_of(panel->frame.x, x, count), step_of(panel->frame.y, y, count)};
    thin(&series, step, x, y, count);
    RESERVE(panel->series, panel->series_capacity, panel->series_count + 1);
    panel->series[panel->series_count++] = series;
}

void figure_add_span(struct figure *figure, struct span span)
{
    struct panel *panel = &figure->panels[figure->count - 1];
    span.name = arena_copy(&figure->texts, span.name);
    RESERVE(panel->spans, panel->span_capacity, panel->span_count + 1);
    panel->spans[panel->span_count++] = span;
}

/* Each class's row in the heat map, or MOST_CLASSES if it is not among the commonest. */
static size_t *choose_rows(const struct confusion *matrix)
{
    struct keyed *order = allocate(matrix->class_count, sizeof *order);
    size_t *rows = allocate(matrix->class_count, sizeof *rows);
    for (size_t i = 0; i < matrix->class_count; i++)
        order[i] =
            (struct keyed){.key = key_of_number(-support_of(&matrix->counts[i])), .index = i};
    sort_keyed(order, matrix->class_count, 1);
    for (size_t i = 0; i < matrix->class_count; i++)
        rows[order[i].index] = i;
    for (size_t i = 0, next = 0; i < matrix->class_count; i++)
        rows[i] = rows[i] < MOST_CLASSES ? next++ : MOST_CLASSES;
    free(order);
    return rows;
}

void figure_add_matrix(struct figure *figure, struct text title, const struct confusion *matrix,
                       const struct text *class_names)
{
    struct frame frame = {.x.label = "predicted", .y.label = "actual"};
    if (matrix->class_count > MOST_CLASSES)
        frame.x.label = "predicted (only the 100 commonest classes are shown)";
    struct panel *panel = figure_add_panel(figure, PANEL_HEAT_MAP, title, frame);
    size_t side = panel->side = MINIMUM(matrix->class_count, MOST_CLASSES),
           *rows = choose_rows(matrix);
    panel->cells = allocate_zeroed(side * side, sizeof *panel->cells);
    panel->names = allocate(side, sizeof *panel->names);
    panel->totals = allocate(side, sizeof *panel->totals);
    for (size_t i = 0; i < matrix->class_count; i++) {
        if (rows[i] < side) {
            panel->names[rows[i]] = arena_copy(&figure->texts, class_names[matrix->classes[i]]);
            panel->totals[rows[i]] = support_of(&matrix->counts[i]);
        }
    }
    for (const struct cell *cell = matrix->cells; cell < matrix->cells + matrix->cell_count; cell++)
        if (rows[cell->actual] < side && rows[cell->predicted] < side)
            panel->cells[rows[cell->actual] * side + rows[cell->predicted]] = cell->weight;
    free(rows);
}

void add_section_name(struct buffer *out, const struct text *names, const struct key *keys,
                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add_string(out, i ? ", " : "");
        buffer_add(out, names[i]);
        buffer_add_byte(out, ' ');
        add_key(out, keys[i], buffer_add);
    }
}

void figure_free(struct figure *figure)
{
    for (struct panel *panel = figure->panels; figure->count--; panel++) {
        for (size_t i = 0; i < panel->series_count; i++)
            free(panel->series[i].points);
        free(panel->series);
        free(panel->spans);
        free(panel->cells);
        free(panel->names);
        free(panel->totals);
    }
    free(figure->panels);
    buffer_free(&figure->notes);
    arena_free(&figure->texts);
    *figure = (struct figure){0};
}
