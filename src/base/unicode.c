#include "base/unicode.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { STRAY_BYTE = -1, BYTE_ORDER_MARK = 0xfeff, ZERO_WIDTH_JOINER = 0x200d };

bool is_ascii(struct text text)
{
    char seen = 0;
    for (size_t i = 0; i < text.length; i++)
        seen |= text.data[i];
    return !(seen & 0x80);
}

static int32_t take_character(struct text *text)
{
    int32_t character;
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text->data, (utf8proc_ssize_t)text->length, &character);
    *text = text_after(*text, length > 0 ? (size_t)length : 1);
    return length > 0 ? character : STRAY_BYTE;
}

static bool is_white(int32_t character)
{
    if (character < 0x80)
        return is_blank((char)character);
    return character == BYTE_ORDER_MARK || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

static struct text without_outer_space(struct text text)
{
    const char *start = NULL, *end = NULL;
    while (text.length) {
        const char *at = text.data;
        if (!is_white(take_character(&text))) {
            start = start ? start : at;
            end = text.data;
        }
    }
    return start ? text_between(start, end) : text_of("");
}

static bool add_mapped(struct buffer *buffer, struct text text, utf8proc_option_t options)
{
    uint8_t *mapped;
    text = without_outer_space(text);
    utf8proc_ssize_t length =
        utf8proc_map((const uint8_t *)text.data, (utf8proc_ssize_t)text.length, &mapped,
                     options | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (length == UTF8PROC_ERROR_NOMEM)
        out_of_memory();
    if (length < 0)
        return false;
    buffer_add(buffer, (struct text){(const char *)mapped, (size_t)length});
    free(mapped);
    return true;
}

bool buffer_add_composed(struct buffer *buffer, struct text text)
{
    if (!is_ascii(text))
        return add_mapped(buffer, text, 0);
    buffer_add(buffer, text_trim(text));
    return true;
}

bool buffer_add_folded(struct buffer *buffer, struct text text)
{
    if (!is_ascii(text))
        return add_mapped(buffer, text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    text = text_trim(text);
    for (size_t i = 0; i < text.length; i++)
        buffer_add_byte(buffer, lower_case(text.data[i]));
    return true;
}

/* Besides the controls, these break the line or reorder what follows them on it. */
static bool disturbs_line(int32_t character)
{
    return (character >= 0x80 && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

void buffer_add_printable(struct buffer *buffer, struct text text)
{
    while (text.length) {
        const char *at = text.data;
        int32_t character = take_character(&text);
        if (character == '\n' || character == '\r' || character == '\t')
            buffer_printf(buffer, "\\%c", character == '\n' ? 'n' : character == '\r' ? 'r' : 't');
        else if (character < ' ' || character == 0x7f)
            buffer_printf(buffer, "\\x%02x", (unsigned char)*at);
        else if (disturbs_line(character))
            buffer_printf(buffer, "\\u%04x", (unsigned)character);
        else
            buffer_add(buffer, text_between(at, text.data));
    }
}

size_t display_width(struct text text)
{
    if (is_ascii(text))
        return text.length;
    size_t width = 0;
    for (int32_t previous = 0; text.length;) {
        int32_t character = take_character(&text);
        int columns = character == STRAY_BYTE ? 1 : utf8proc_charwidth(character);
        /* Joined emoji are drawn as one. */
        if (previous != ZERO_WIDTH_JOINER || columns < 2)
            width += (size_t)columns;
        previous = character;
    }
    return width;
}
