#include "base/unicode.h"
#include "report/notation.h"
#include "report/svg_parts.h"

#define ELLIPSIS "\u2026"

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static double width_of_byte(char byte)
{
    if (byte & 0x80)
        return continues_character(byte) ? 0 : (byte & 0xe0) == 0xc0 ? 0.68 : 1.1;
    if (strchr("iljtfr.,:;'|!() ", byte))
        return 0.38;
    return strchr("mwMW@%", byte) ? 0.95 : byte >= 'A' && byte <= 'Z' ? 0.72 : 0.64;
}

double text_width(struct text text)
{
    double ems = 0;
    for (size_t i = 0; i < text.length; i++)
        ems += width_of_byte(text.data[i]);
    return ems * FONT_SIZE;
}

/* XML cannot hold control characters, nor U+FFFE and U+FFFF, even as references. */
static void svg_escape(struct buffer *out, struct text text)
{
    static const char *const escapes[128] = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;"};
    struct buffer printable = {0};
    buffer_add_printable(&printable, text);
    for (size_t i = 0; i + 2 < printable.length; i++)
        if (!memcmp(printable.data + i, "\xef\xbf", 2) && (printable.data[i + 2] & 0xfe) == 0xbe)
            printable.data[i + 2] = '\xbd';
    add_escaped(out, buffer_text(&printable), escapes);
    buffer_free(&printable);
}

/* Long labels often differ only at one end, so both ends stay. The whole is a tooltip. */
static void add_shortened(struct buffer *out, struct text text, double most_width)
{
    double room = (most_width - FONT_SIZE) / FONT_SIZE / 2, used = 0;
    size_t head = 0, tail = text.length;
    while (head < tail && (used += width_of_byte(text.data[head])) <= room)
        head++;
    for (used = 0; tail > head && (used += width_of_byte(text.data[tail - 1])) <= room;)
        tail--;
    while (tail < text.length && continues_character(text.data[tail]))
        tail++;
    svg_escape(out, (struct text){text.data, head});
    buffer_add_string(out, ELLIPSIS);
    svg_escape(out, text_after(text, tail));
    buffer_add_string(out, "<title>");
    svg_escape(out, text);
    buffer_add_string(out, "</title>");
}

void svg_text(struct buffer *out, struct label label, struct text text)
{
    static const char *const anchors[] = {"", " text-anchor='middle'", " text-anchor='end'"};
    buffer_printf(out, "<text x='%.1f' y='%.1f' dy='.35em'%s", label.x, label.y,
                  anchors[label.anchor]);
    if (label.angle)
        buffer_printf(out, " transform='rotate(%g %.1f %.1f)'", label.angle, label.x, label.y);
    if (label.attributes)
        buffer_printf(out, " %s", label.attributes);
    buffer_add_byte(out, '>');
    if (label.most_width && text_width(text) > label.most_width)
        add_shortened(out, text, label.most_width);
    else
        svg_escape(out, text);
    buffer_add_string(out, "</text>\n");
}

void svg_line(struct buffer *out, struct point from, struct point to, const char *attributes)
{
    buffer_printf(out, "<path d='M%.1f %.1fL%.1f %.1f' %s/>\n", from.x, from.y, to.x, to.y,
                  attributes);
}

static void open_rectangle(struct buffer *out, struct box box)
{
    buffer_printf(out, "<rect x='%g' y='%g' width='%g' height='%g'", box.left, box.top, box.width,
                  box.height);
}

void svg_outline(struct buffer *out, struct box box)
{
    open_rectangle(out, box);
    buffer_add_string(out, " fill='none' stroke='#999'/>\n");
}

/* One hue from light to dark, which reads the same with any colour vision and in grey. */
void svg_open_shaded(struct buffer *out, struct box box, double share)
{
    static const double stops[3][3] = {{226, 238, 249}, {80, 155, 205}, {8, 48, 107}};
    double along = 2 * fmin(fmax(share, 0), 1);
    size_t stop = along > 1;
    open_rectangle(out, box);
    buffer_add_string(out, " fill='#");
    for (size_t i = 0; i < 3; i++)
        buffer_printf(
            out, "%02x",
            (unsigned)(stops[stop][i] + (along - stop) * (stops[stop + 1][i] - stops[stop][i])));
    buffer_add_byte(out, '\'');
}

double svg_shade_key(struct buffer *out, struct box box, double faintest, const char *least,
                     const char *most, const char *label)
{
    enum { STEPS = 20 };
    buffer_add_string(out, "<g shape-rendering='crispEdges'>\n");
    for (int i = 0; i < STEPS; i++) {
        struct box step = {
            box.left,
            box.top + box.height * i / STEPS,
            box.width,
            box.height / STEPS
        };
        svg_open_shaded(out, step, 1 - (1 - faintest) * i / (STEPS - 1.0));
        buffer_add_string(out, "/>\n");
    }
    buffer_add_string(out, "</g>\n");
    double right = box.left + box.width + 5;
    svg_text(out, (struct label){.x = right, .y = box.top + 5}, text_of(most));
    svg_text(out, (struct label){.x = right, .y = box.top + box.height - 5}, text_of(least));
    svg_text(out, (struct label){right + 7, box.top + box.height / 2, AT_MIDDLE, .angle = -90},
             text_of(label));
    return right + fmax(LINE_HEIGHT, fmax(text_width(text_of(least)), text_width(text_of(most))));
}
