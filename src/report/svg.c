#include "report/svg.h"

#include "report/svg_parts.h"

#include <stdlib.h>

enum { MARGIN = 16, GUTTER = 28, USUAL_COLUMNS = 3 };

struct drawing {
    struct buffer shapes;
    struct extent size;
};

static struct drawing draw_panel(const struct panel *panel)
{
    static struct extent (*const draw[])(struct buffer *, const struct panel *) = {
        [PANEL_LINES] = draw_lines,
        [PANEL_DENSITY] = draw_density,
        [PANEL_INTERVALS] = draw_intervals,
        [PANEL_HEAT_MAP] = draw_heat_map,
    };
    struct drawing drawing = {0};
    drawing.size = draw[panel->kind](&drawing.shapes, panel);
    double room = 2 * fmin(drawing.size.middle, drawing.size.width - drawing.size.middle);
    /* text_width knows only the plain font, and this one is larger and bold. */
    struct label title = {drawing.size.middle, 10, AT_MIDDLE, room / 1.2,
                          .attributes = "font-size='14' font-weight='bold'"};
    svg_text(&drawing.shapes, title, panel->title);
    return drawing;
}

/* Returns the size of all the panels together. */
static struct extent add_panels(struct buffer *out, const struct figure *figure)
{
    struct drawing *drawings = allocate(figure->count, sizeof *drawings);
    size_t columns = figure->columns ? figure->columns : figure->count == 4 ? 2 : USUAL_COLUMNS;
    double widest = 0, top = MARGIN;
    struct extent whole = {0};
    for (size_t i = 0; i < figure->count; i++) {
        drawings[i] = draw_panel(&figure->panels[i]);
        widest = fmax(widest, ceil(drawings[i].size.width));
    }
    for (size_t i = 0; i < figure->count; i++) {
        double left = MARGIN + (double)(i % columns) * (widest + GUTTER);
        if (i && i % columns == 0)
            top = ceil(whole.height) + GUTTER;
        buffer_printf(out, "<g transform='translate(%g %g)'>\n", left, top);
        buffer_add(out, buffer_text(&drawings[i].shapes));
        buffer_add_string(out, "</g>\n");
        whole.width = fmax(whole.width, left + drawings[i].size.width);
        whole.height = fmax(whole.height, top + drawings[i].size.height);
        buffer_free(&drawings[i].shapes);
    }
    free(drawings);
    return whole;
}

static void add_notes(struct buffer *out, struct text notes, struct extent *whole)
{
    for (struct text line; text_next_item(&notes, '\n', &line);) {
        if (!line.length)
            continue;
        whole->height += LINE_HEIGHT;
        whole->width = fmax(whole->width, MARGIN + fmin(text_width(line), 3 * PLOT_SIDE));
        svg_text(out,
                 (struct label){MARGIN, whole->height, .most_width = whole->width - MARGIN + 1,
                                .attributes = "fill='#555'"},
                 line);
    }
}

void add_svg(struct buffer *out, const struct figure *figure)
{
    struct buffer body = {0};
    struct extent size = add_panels(&body, figure);
    add_notes(&body, buffer_text(&figure->notes), &size);
    size.width = ceil(size.width) + MARGIN;
    size.height = ceil(size.height) + MARGIN;
    buffer_printf(out,
                  "<?xml version='1.0' encoding='UTF-8'?>\n"
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' viewBox='0 0 "
                  "%.0f %.0f' "
                  "font-family='Helvetica, Arial, sans-serif' font-size='%d' fill='" INK "'>\n"
                  "<rect width='100%%' height='100%%' fill='#fff'/>\n",
                  size.width, size.height, size.width, size.height, FONT_SIZE);
    buffer_add(out, buffer_text(&body));
    buffer_add_string(out, "</svg>\n");
    buffer_free(&body);
}
