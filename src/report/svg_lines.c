/* Curves, overlaid, with their legend below. */
#include "report/svg_parts.h"

/* Okabe and Ito's colours, which stay distinct with the common kinds of colour blindness. */
static const char *const colours[] = {BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"};

/* Past this, a legend is no help, and the series are drawn as one sheaf. */
enum { MOST_NAMED = 2 * COUNT_OF(colours) };

struct pen {
    const char *colour, *manner;
};

static struct pen pen_for(const struct series *series, size_t place, bool sheaf)
{
    if (series->traits & SERIES_POOLED)
        return (struct pen){INK, "stroke-width='2.2'"};
    if (sheaf)
        return (struct pen){BLUE, "stroke-opacity='.35'"};
    return (struct pen){colours[place % COUNT_OF(colours)],
                        place < COUNT_OF(colours) ? "stroke-width='1.7'"
                                                  : "stroke-width='1.7' stroke-dasharray='5 3'"};
}

static void end_path(struct buffer *out, struct pen pen)
{
    buffer_printf(out, "' fill='none' stroke='%s' stroke-linejoin='round' %s/>\n", pen.colour,
                  pen.manner);
}

static void draw_series(struct buffer *out, const struct plot *plot, const struct series *series,
                        struct pen pen, bool marked)
{
    if (!series->count)
        return;
    buffer_add_string(out, "<path d='M");
    for (size_t i = 0; i < series->count; i++)
        buffer_printf(out, " %.1f %.1f", scale_at(plot->x, series->points[i].x),
                      scale_at(plot->y, series->points[i].y));
    end_path(out, pen);
    for (size_t i = 0; (marked || series->count == 1) && i < series->count; i++)
        buffer_printf(out, "<circle cx='%.1f' cy='%.1f' r='2.8' fill='%s'/>\n",
                      scale_at(plot->x, series->points[i].x),
                      scale_at(plot->y, series->points[i].y), pen.colour);
}

static void draw_entry(struct buffer *out, struct box *legend, struct pen pen, struct text name)
{
    double y = legend->top + legend->height + LINE_HEIGHT / 2.0;
    buffer_printf(out, "<path d='M%.1f %.1fh21", legend->left, y);
    end_path(out, pen);
    svg_text(out, (struct label){legend->left + 27, y, .most_width = legend->width - 27}, name);
    legend->height += LINE_HEIGHT;
}

static struct plot draw_fitted_axes(struct buffer *out, const struct panel *panel)
{
    struct axis x = EMPTY_AXIS, y = EMPTY_AXIS;
    for (size_t i = 0; i < panel->series_count; i++) {
        for (size_t j = 0; j < panel->series[i].count; j++) {
            axis_include(&x, panel->series[i].points[j].x);
            axis_include(&y, panel->series[i].points[j].y);
        }
    }
    if (panel->frame.guide == GUIDE_LEVEL)
        axis_include(&y, panel->frame.level);
    return draw_axes(out, axis_fitted(panel->frame.x, x), axis_fitted(panel->frame.y, y));
}

static void draw_sheaf_entry(struct buffer *out, struct box *legend, size_t drawn, size_t left_out)
{
    struct buffer name = {0};
    buffer_printf(&name, "%zu curves", drawn + left_out);
    if (left_out)
        buffer_printf(&name, ", of which the first %zu are drawn", drawn);
    draw_entry(out, legend, pen_for(&(struct series){0}, 0, true), buffer_text(&name));
    buffer_free(&name);
}

struct extent draw_lines(struct buffer *out, const struct panel *panel)
{
    struct plot plot = draw_fitted_axes(out, panel);
    draw_guide(out, &plot, &panel->frame);
    struct box legend = {plot.box.left, plot.box.top + plot.box.height + BELOW_AXIS, plot.box.width,
                         0};
    size_t parts = 0;
    for (size_t i = 0; i < panel->series_count; i++)
        parts += !(panel->series[i].traits & SERIES_POOLED);
    bool sheaf = parts > MOST_NAMED;
    if (sheaf)
        draw_sheaf_entry(out, &legend, parts, panel->series_left_out);
    for (size_t i = 0, place = 0; i < panel->series_count; i++) {
        const struct series *series = &panel->series[i];
        struct pen pen = pen_for(series, place, sheaf);
        bool stands_out = !sheaf || series->traits & SERIES_POOLED;
        place += !(series->traits & SERIES_POOLED);
        draw_series(out, &plot, series, pen, stands_out && series->traits & SERIES_MARKED);
        if (stands_out && series->name.length)
            draw_entry(out, &legend, pen, series->name);
    }
    return size_around(plot.box, plot.box.left + plot.box.width + 12, legend.top + legend.height);
}
