/* A dot and a bar for each model. */
#include "report/readable.h"
#include "report/svg_parts.h"

enum { ROW_HEIGHT = 26, PLOT_WIDTH = 380 };

/* Returns the width of the figures that it writes beside the plot. */
static double draw_span(struct buffer *out, struct box box, struct scale x, double y,
                        const struct span *span)
{
    struct buffer figures = {0};
    add_readable(&figures, span->value, GRID_NUMBERS, 0);
    if (!isnan(span->low) && !isnan(span->high)) {
        buffer_printf(
            out, "<path d='M%.1f %.1fv8m0 -4H%.1fm0 -4v8' stroke='" BLUE "' stroke-width='1.7'/>\n",
            scale_at(x, span->low), y - 4, scale_at(x, span->high));
        buffer_add_byte(&figures, ' ');
        add_readable_interval(&figures, span->low, span->high, GRID_NUMBERS, 0);
    }
    if (isfinite(span->value))
        buffer_printf(out, "<circle cx='%.1f' cy='%.1f' r='4' fill='" BLUE "'/>\n",
                      scale_at(x, span->value), y);
    svg_text(out, (struct label){box.left - 8, y, AT_END, .most_width = LABEL_WIDTH}, span->name);
    svg_text(out, (struct label){.x = box.left + box.width + 8, .y = y}, buffer_text(&figures));
    double width = text_width(buffer_text(&figures));
    buffer_free(&figures);
    return width;
}

struct extent draw_intervals(struct buffer *out, const struct panel *panel)
{
    struct axis data = EMPTY_AXIS;
    double names = 0, figures = 0;
    for (size_t i = 0; i < panel->span_count; i++) {
        axis_include(&data, panel->spans[i].value);
        axis_include(&data, panel->spans[i].low);
        axis_include(&data, panel->spans[i].high);
        names = fmax(names, text_width(panel->spans[i].name));
    }
    bool has_guide = panel->frame.guide == GUIDE_LEVEL && isfinite(panel->frame.level);
    if (has_guide)
        axis_include(&data, panel->frame.level);
    struct box box = {ceil(fmin(names, LABEL_WIDTH)) + 8, TITLE_HEIGHT, PLOT_WIDTH,
                      (double)panel->span_count * ROW_HEIGHT + 8};
    struct scale x = {axis_fitted(panel->frame.x, data), box.left, box.width};
    draw_x_axis(out, box, x);
    if (has_guide) {
        double at = scale_at(x, panel->frame.level);
        svg_line(out, (struct point){at, box.top}, (struct point){at, box.top + box.height},
                 GUIDE_STROKE);
    }
    for (size_t i = 0; i < panel->span_count; i++) {
        double y = box.top + 4 + ((double)i + 0.5) * ROW_HEIGHT;
        figures = fmax(figures, draw_span(out, box, x, y, &panel->spans[i]));
    }
    return size_around(box, box.left + box.width + 8 + figures, box.top + box.height + BELOW_AXIS);
}
