#include "base/digits.h"
#include "report/svg_parts.h"

#define GRID_STROKE "stroke='#e8e8e8'"

enum { MOST_TICKS = 16 };

struct ticks {
    size_t count;
    double values[MOST_TICKS];
    int digits;
    double widest;
};

double scale_at(struct scale scale, double value)
{
    return scale.start + scale.length * fmin(fmax(axis_share(scale.axis, value), 0), 1);
}

static struct text tick_text(struct buffer *text, const struct ticks *ticks, size_t i)
{
    text->length = 0;
    buffer_add_number(text, ticks->values[i], ticks->digits);
    return buffer_text(text);
}

/* At most `intervals` steps, each 1, 2 or 5 times a power of ten. */
static struct ticks ticks_for(struct axis axis, int intervals)
{
    double least = axis.high / intervals - axis.low / intervals,
           power = pow(10, floor(log10(least)));
    double multiple = least / power * (1 - 1e-9);
    double step = power * (multiple <= 1 ? 1 : multiple <= 2 ? 2 : multiple <= 5 ? 5 : 10);
    double needed = log10(fmax(fabs(axis.low), fabs(axis.high)) / power) + 2;
    struct ticks ticks = {.digits = (int)fmin(fmax(needed, 6), 17)};
    struct buffer text = {0};
    for (double first = ceil(axis.low / step - 1e-9); ticks.count < MOST_TICKS; ticks.count++) {
        ticks.values[ticks.count] = (first + (double)ticks.count) * step;
        if (!(ticks.values[ticks.count] - step * 1e-9 <= axis.high))
            break;
        ticks.widest = fmax(ticks.widest, text_width(tick_text(&text, &ticks, ticks.count)));
    }
    buffer_free(&text);
    return ticks;
}

void draw_x_axis(struct buffer *out, struct box box, struct scale x)
{
    int intervals = 7;
    struct ticks ticks = ticks_for(x.axis, intervals);
    while (intervals > 2 && (double)ticks.count * (ticks.widest + 8) > box.width)
        ticks = ticks_for(x.axis, --intervals);
    struct buffer text = {0};
    double bottom = box.top + box.height;
    for (size_t i = 0; i < ticks.count; i++) {
        double at = scale_at(x, ticks.values[i]);
        svg_line(out, (struct point){at, box.top}, (struct point){at, bottom}, GRID_STROKE);
        svg_text(out, (struct label){at, bottom + 13, .anchor = AT_MIDDLE},
                 tick_text(&text, &ticks, i));
    }
    buffer_free(&text);
    svg_outline(out, box);
    if (x.axis.label)
        svg_text(out, (struct label){box.left + box.width / 2, bottom + 33, .anchor = AT_MIDDLE},
                 text_of(x.axis.label));
}

struct plot draw_axes(struct buffer *out, struct axis x, struct axis y)
{
    struct ticks ticks = ticks_for(y, 7);
    struct box box = {ceil(fmax(ticks.widest, 28)) + 30, TITLE_HEIGHT, PLOT_SIDE, PLOT_SIDE};
    struct plot plot = {box, {x, box.left, box.width}, {y, box.top + box.height, -box.height}};
    struct buffer text = {0};
    for (size_t i = 0; i < ticks.count; i++) {
        double at = scale_at(plot.y, ticks.values[i]);
        svg_line(out, (struct point){box.left, at}, (struct point){box.left + box.width, at},
                 GRID_STROKE);
        svg_text(out, (struct label){box.left - 6, at, .anchor = AT_END},
                 tick_text(&text, &ticks, i));
    }
    buffer_free(&text);
    if (y.label)
        svg_text(out, (struct label){8, box.top + box.height / 2, AT_MIDDLE, .angle = -90},
                 text_of(y.label));
    draw_x_axis(out, box, plot.x);
    return plot;
}

void draw_guide(struct buffer *out, const struct plot *plot, const struct frame *frame)
{
    struct axis x = plot->x.axis, y = plot->y.axis;
    struct point from = {x.low, frame->level}, to = {x.high, frame->level};
    if (frame->guide == GUIDE_DIAGONAL) {
        from.x = from.y = fmax(x.low, y.low);
        to.x = to.y = fmin(x.high, y.high);
    }
    if (frame->guide != NO_GUIDE && from.x < to.x && from.y >= y.low && to.y <= y.high)
        svg_line(out, (struct point){scale_at(plot->x, from.x), scale_at(plot->y, from.y)},
                 (struct point){scale_at(plot->x, to.x), scale_at(plot->y, to.y)}, GUIDE_STROKE);
}
