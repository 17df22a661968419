/* Panels of shaded squares: densities and heat maps. */
#include "report/readable.h"
#include "report/svg_parts.h"

#define FAINTEST_DENSITY 0.25

enum {
    KEY_WIDTH = 12,
    KEY_HEIGHT = 180,
    SMALLEST_CELL = 13,
    SMALLEST_NUMBERED_CELL = 26,
    LARGEST_CELL = 100
};

static struct box key_beside(struct box box)
{
    return (struct box){box.left + box.width + 14, box.top, KEY_WIDTH, KEY_HEIGHT};
}

struct extent draw_density(struct buffer *out, const struct panel *panel)
{
    struct plot plot = draw_axes(out, panel->frame.x, panel->frame.y);
    struct axis range = EMPTY_AXIS;
    for (size_t i = 0; i < panel->side * panel->side; i++)
        if (panel->cells[i] > 0)
            axis_include(&range, panel->cells[i]);
    if (range.low > range.high)
        range.low = range.high = 1;
    /* A lone row must show beside a million, so the scale is logarithmic and starts visibly. */
    double side = plot.box.width / (double)panel->side, spread = log(range.high) - log(range.low);
    buffer_add_string(out, "<g shape-rendering='crispEdges'>\n");
    for (size_t row = 0; row < panel->side; row++) {
        for (size_t column = 0; column < panel->side; column++) {
            double weight = panel->cells[row * panel->side + column];
            if (!(weight > 0))
                continue;
            struct box cell = {plot.box.left + side * (double)column,
                               plot.y.start - side * (double)(row + 1), side, side};
            svg_open_shaded(out, cell,
                            spread ? FAINTEST_DENSITY + (1 - FAINTEST_DENSITY) *
                                                            (log(weight) - log(range.low)) / spread
                                   : 1);
            buffer_add_string(out, "/>\n");
        }
    }
    buffer_add_string(out, "</g>\n");
    draw_guide(out, &plot, &panel->frame);

    struct buffer least = {0}, most = {0};
    add_readable(&least, range.low, GRID_COUNTS, 0);
    add_readable(&most, range.high, GRID_COUNTS, 0);
    double right = svg_shade_key(out, key_beside(plot.box), FAINTEST_DENSITY, buffer_string(&least),
                                 buffer_string(&most), "rows (log scale)");
    buffer_free(&least);
    buffer_free(&most);
    return size_around(plot.box, right, plot.box.top + plot.box.height + BELOW_AXIS);
}

/* The side of a cell: large enough for its count, if the map has room for counts at all. */
static double cell_side(const struct panel *panel, bool *numbered)
{
    struct buffer count = {0};
    double widest = 0, classes = (double)panel->side;
    for (size_t i = 0; i < panel->side * panel->side; i++) {
        count.length = 0;
        add_readable(&count, panel->cells[i], GRID_COUNTS, 0);
        widest = fmax(widest, text_width(buffer_text(&count)));
    }
    buffer_free(&count);
    double needed = ceil(fmax(widest + 6, SMALLEST_NUMBERED_CELL));
    *numbered = needed * classes <= 3 * PLOT_SIDE;
    double even = fmin(floor(PLOT_SIDE / classes), LARGEST_CELL);
    return fmax(even, *numbered ? needed : SMALLEST_CELL);
}

static void draw_cell(struct buffer *out, const struct panel *panel, struct box box, size_t row,
                      size_t column, bool numbered)
{
    double weight = panel->cells[row * panel->side + column];
    double share = weight > 0 ? weight / panel->totals[row] : 0;
    struct buffer count = {0};
    add_readable(&count, weight, GRID_COUNTS, 0);
    if (weight > 0) {
        svg_open_shaded(out, box, share);
        buffer_printf(out, " stroke='#fff'><title>%s (%.3g%%)</title></rect>\n",
                      buffer_string(&count), 100 * share);
    }
    const char *ink = share > 0.55 ? "fill='#fff'" : weight > 0 ? NULL : "fill='#999'";
    if (numbered)
        svg_text(out,
                 (struct label){box.left + box.width / 2, box.top + box.height / 2, AT_MIDDLE,
                                .attributes = ink},
                 buffer_text(&count));
    buffer_free(&count);
}

struct extent draw_heat_map(struct buffer *out, const struct panel *panel)
{
    bool numbered;
    double side = cell_side(panel, &numbered), names = 0;
    for (size_t i = 0; i < panel->side; i++)
        names = fmax(names, ceil(fmin(text_width(panel->names[i]), LABEL_WIDTH)));
    struct box box = {names + 30, TITLE_HEIGHT, side * (double)panel->side,
                      side * (double)panel->side};
    double bottom = box.top + box.height;
    bool level = names + 4 <= side;
    for (size_t i = 0; i < panel->side; i++) {
        double offset = side * (double)i, middle = offset + side / 2;
        for (size_t column = 0; column < panel->side; column++)
            draw_cell(out, panel,
                      (struct box){box.left + side * (double)column, box.top + offset, side, side},
                      i, column, numbered);
        struct label beside = {box.left - 6, box.top + middle, AT_END, .most_width = LABEL_WIDTH};
        struct label below = {box.left + middle, bottom + 13, .anchor = AT_MIDDLE};
        if (!level)
            below = (struct label){below.x, bottom + 8, AT_END, LABEL_WIDTH,
                                   .angle = side < 20 ? -90 : -45};
        svg_text(out, beside, panel->names[i]);
        svg_text(out, below, panel->names[i]);
    }
    svg_outline(out, box);
    bottom += level ? 33 : 24 + names * (side < 20 ? 1 : 0.72);
    svg_text(out, (struct label){box.left + box.width / 2, bottom, .anchor = AT_MIDDLE},
             text_of(panel->frame.x.label));
    svg_text(out, (struct label){8, box.top + box.height / 2, AT_MIDDLE, .angle = -90},
             text_of(panel->frame.y.label));
    double right = svg_shade_key(out, key_beside(box), 0, "0%", "100%", "share of the row");
    return size_around(box, right, fmax(bottom + 12, box.top + KEY_HEIGHT));
}
