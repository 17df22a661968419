#include "partition/quoting.h"

void buffer_add_field(struct buffer *buffer, const struct dialect *dialect, struct text value)
{
    bool quoted =
        text_trim(value).length != value.length || (!value.length && dialect->separator == ' ');
    for (size_t i = 0; i < value.length; i++)
        quoted |= value.data[i] == dialect->separator || value.data[i] == '"' ||
                  is_line_end(value.data[i]);
    buffer_repeat(buffer, '"', quoted);
    for (size_t i = 0; i < value.length; i++) {
        if (value.data[i] == '"' || (quoted && dialect->backslash && value.data[i] == '\\'))
            buffer_add_byte(buffer, dialect->backslash ? '\\' : '"');
        buffer_add_byte(buffer, value.data[i]);
    }
    buffer_repeat(buffer, '"', quoted);
}
