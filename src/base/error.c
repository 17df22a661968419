#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

PRINTF_LIKE(3, 0)
static void write_at(struct error *error, size_t offset, const char *format, va_list arguments)
{
    vsnprintf(error->message + offset, sizeof error->message - offset, format, arguments);
}

void error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_at(error, 0, format, arguments);
    va_end(arguments);
}

void error_append(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_at(error, strlen(error->message), format, arguments);
    va_end(arguments);
}

void error_prepend(struct error *error, const char *format, ...)
{
    struct error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    write_at(error, 0, format, arguments);
    va_end(arguments);
    error_append(error, "%s", cause.message);
}

void error_append_texts(struct error *error, const struct text *texts, size_t count, size_t most)
{
    for (size_t i = 0; i < count && i < most; i++)
        error_append(error, "%s \"%.*s\"", i ? "," : "", TEXT_SHOWN(texts[i]));
    if (count > most)
        error_append(error, " and %zu more", count - most);
}
