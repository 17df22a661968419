/* What the kinds of panel share. Lengths are in pixels, and y runs down the page. */
#ifndef MLEVAL_REPORT_SVG_PARTS_H
#define MLEVAL_REPORT_SVG_PARTS_H

#include "report/figure.h"

enum { FONT_SIZE = 12, LINE_HEIGHT = 17, TITLE_HEIGHT = 32, PLOT_SIDE = 320, LABEL_WIDTH = 200 };

#define INK "#222"
#define BLUE "#0072b2"

struct extent {
    double width, height;
    double middle; /* of the plot itself, without what stands beside it */
};

struct box {
    double left, top, width, height;
};

static inline struct extent size_around(struct box plot, double right, double bottom)
{
    return (struct extent){right, bottom, plot.left + plot.width / 2};
}

/* Each draws a panel under its title, with its corner at the origin, and returns its size. */
struct extent draw_lines(struct buffer *out, const struct panel *panel);
struct extent draw_density(struct buffer *out, const struct panel *panel);
struct extent draw_intervals(struct buffer *out, const struct panel *panel);
struct extent draw_heat_map(struct buffer *out, const struct panel *panel);

/* Text, as it is placed. `attributes` may be NULL. */
struct label {
    double x, y;
    enum anchor { AT_START, AT_MIDDLE, AT_END } anchor;
    double most_width; /* longer text loses its middle; 0 for no limit */
    double angle;
    const char *attributes;
};

void svg_text(struct buffer *out, struct label label, struct text text);

/* An estimate, on the generous side: the viewer chooses the font. */
double text_width(struct text text);

void svg_line(struct buffer *out, struct point from, struct point to, const char *attributes);
void svg_outline(struct buffer *out, struct box box);

/* Opens a rectangle that is darker as `share` goes from 0 to 1. The caller closes the tag. */
void svg_open_shaded(struct buffer *out, struct box box, double share);

/* The key to those shades, upright, with a label at either end. Returns its right edge. */
double svg_shade_key(struct buffer *out, struct box box, double faintest, const char *least,
                     const char *most, const char *label);

/* Maps values to pixels. */
struct scale {
    struct axis axis;
    double start, length; /* the length is negative on an upright axis */
};

double scale_at(struct scale scale, double value);

/* Grid lines, ticks and the label, below the box. */
void draw_x_axis(struct buffer *out, struct box box, struct scale x);

struct plot {
    struct box box;
    struct scale x, y;
};

/* Draws both axes of a square plot. */
struct plot draw_axes(struct buffer *out, struct axis x, struct axis y);
void draw_guide(struct buffer *out, const struct plot *plot, const struct frame *frame);

enum { BELOW_AXIS = 46 };
#define GUIDE_STROKE "stroke='#777' stroke-dasharray='4 4'"

#endif
