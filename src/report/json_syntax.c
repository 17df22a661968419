#include "report/json_syntax.h"

#include "report/notation.h"

#define CONTROLS(high)                                                                             \
    "\\u00" high "0", "\\u00" high "1", "\\u00" high "2", "\\u00" high "3", "\\u00" high "4",      \
        "\\u00" high "5", "\\u00" high "6", "\\u00" high "7", "\\u00" high "8", "\\u00" high "9",  \
        "\\u00" high "a", "\\u00" high "b", "\\u00" high "c", "\\u00" high "d", "\\u00" high "e",  \
        "\\u00" high "f"

static void add_string_text(struct buffer *out, struct text text)
{
    static const char *const escapes[128] = {
        CONTROLS("0"), CONTROLS("1"), ['"'] = "\\\"", ['\\'] = "\\\\", [0x7f] = "\\u007f"};
    add_escaped(out, text, escapes);
}

void json_quote(struct buffer *out, struct text text)
{
    buffer_add_byte(out, '"');
    add_string_text(out, text);
    buffer_add_byte(out, '"');
}

void json_key(struct buffer *out, struct key key)
{
    buffer_add_byte(out, '"');
    add_key(out, key, add_string_text);
    buffer_add_byte(out, '"');
}

void json_number(struct buffer *out, double value, enum grid_kind kind, int digits)
{
    if (isfinite(value))
        add_value(out, value, kind, digits);
    else
        buffer_add_string(out, "null");
}

void json_name(struct buffer *out, const char *gap, struct text name)
{
    bool first = out->data[out->length - 1] == '{';
    if (!first)
        buffer_add_byte(out, ',');
    if (*gap == '\n')
        buffer_add_string(out, gap);
    else if (!first)
        buffer_add_byte(out, ' ');
    json_quote(out, name);
    buffer_add_string(out, ": ");
}

size_t json_open(struct buffer *out, const char *gap, struct text name)
{
    size_t start = out->length;
    json_name(out, gap, name);
    buffer_add_byte(out, '{');
    return start;
}

void json_close(struct buffer *out, const char *gap, size_t start)
{
    if (out->data[out->length - 1] == '{') {
        out->length = start;
        return;
    }
    if (*gap == '\n')
        buffer_add_string(out, gap);
    buffer_add_byte(out, '}');
}

const char *json_deeper(const char *gap)
{
    static const char *const gaps[] = {"\n  ", "\n    ", "\n      "};
    return *gap == '\n' ? gaps[strlen(gap) / 2] : gap;
}
