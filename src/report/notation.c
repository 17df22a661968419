#include "report/notation.h"

#include "base/digits.h"

#include <utf8proc.h>

enum { USUAL_DIGITS = 15 };

static const char *const bracketed_names[] = {
    [KEY_TEXT] = "(missing)", [KEY_MISSING] = "(missing)", [KEY_ALL] = "(all)",
    [KEY_MEAN] = "(mean)",    [KEY_SD] = "(sd)",           [KEY_BASELINE] = "(baseline)",
};

struct text key_text(struct key key)
{
    return key.kind == KEY_TEXT && key.text.length ? key.text : text_of(bracketed_names[key.kind]);
}

bool is_bracketed_name(struct text text)
{
    if (!text.length || text.data[0] != '(')
        return false;
    for (size_t kind = 0; kind < COUNT_OF(bracketed_names); kind++)
        if (text_equal(text, text_of(bracketed_names[kind])))
            return true;
    return false;
}

void add_key(struct buffer *out, struct key key, text_writer *add_text)
{
    if (key.kind == KEY_TEXT) {
        struct text rest = key.text;
        while (rest.length && rest.data[0] == '\\')
            rest = text_after(rest, 1);
        if (is_bracketed_name(rest))
            add_text(out, text_of("\\"));
    }
    add_text(out, key_text(key));
}

void add_result_name(struct buffer *out, const struct report *report, const struct result *result,
                     text_writer *add_text)
{
    const struct choice *choice = &report->choices[result->choice];
    buffer_add_string(out, choice->name);
    if (names_a_class(choice)) {
        buffer_add_byte(out, ':');
        add_text(out, result_class_name(report, result));
    }
}

bool is_whole_count(double value, enum grid_kind kind)
{
    return kind == GRID_COUNTS && value >= 0 && value <= 0x1p53 && value == (double)(int64_t)value;
}

void add_value(struct buffer *out, double value, enum grid_kind kind, int digits)
{
    if (is_whole_count(value, kind))
        buffer_add_whole(out, (uint64_t)value);
    else if (kind == GRID_EXACT)
        buffer_add_exact(out, value);
    else
        buffer_add_number(out, value, digits ? digits : USUAL_DIGITS);
}

void add_escaped(struct buffer *out, struct text text, const char *const escapes[128])
{
    const uint8_t *bytes = (const uint8_t *)text.data;
    size_t copied = 0;
    for (size_t at = 0; at < text.length;) {
        int32_t character;
        utf8proc_ssize_t length = 1;
        if (bytes[at] >= 0x80)
            length = utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(text.length - at), &character);
        const char *escape = length < 0 ? "\ufffd" : length == 1 ? escapes[bytes[at]] : NULL;
        if (escape) {
            buffer_add(out, text_between(text.data + copied, text.data + at));
            buffer_add_string(out, escape);
            copied = ++at;
        } else {
            at += (size_t)length;
        }
    }
    buffer_add(out, text_after(text, copied));
}

struct text add_distinct_name(struct dictionary *names, struct text name)
{
    struct buffer spelling = {0};
    for (size_t prefixes = 0;; prefixes++) {
        spelling.length = 0;
        for (size_t i = 0; i < prefixes; i++)
            buffer_add_string(&spelling, "by_");
        buffer_add(&spelling, name);
        if (dictionary_find(names, buffer_text(&spelling)) == NOT_FOUND)
            break;
    }
    uint32_t place = dictionary_add(names, buffer_text(&spelling));
    buffer_free(&spelling);
    return names->texts[place];
}

struct text *distinct_column_names(const struct grid *grid, struct dictionary *names)
{
    struct text *list = allocate(grid->column_count, sizeof *list);
    for (size_t i = grid->column_count; i-- > 0;)
        list[i] = add_distinct_name(names, grid->columns[i].name);
    return list;
}
