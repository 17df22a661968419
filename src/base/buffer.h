/* Growable bytes. A zeroed buffer is empty. */
#ifndef MLEVAL_BASE_BUFFER_H
#define MLEVAL_BASE_BUFFER_H

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

struct buffer {
    char *data;
    size_t length, capacity;
};

/* Room for `extra` more bytes; the caller adds what it wrote to `length`. */
static inline char *buffer_room(struct buffer *buffer, size_t extra)
{
    RESERVE(buffer->data, buffer->capacity, buffer->length + extra);
    return buffer->data + buffer->length;
}

static inline void buffer_add(struct buffer *buffer, struct text text)
{
    if (text.length)
        memcpy(buffer_room(buffer, text.length), text.data, text.length);
    buffer->length += text.length;
}

static inline void buffer_add_string(struct buffer *buffer, const char *string)
{
    buffer_add(buffer, text_of(string));
}

static inline void buffer_add_byte(struct buffer *buffer, char byte)
{
    *buffer_room(buffer, 1) = byte;
    buffer->length++;
}

static inline struct text buffer_text(const struct buffer *buffer)
{
    return (struct text){buffer->data ? buffer->data : "", buffer->length};
}

void buffer_repeat(struct buffer *buffer, char byte, size_t count);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* The contents with a NUL after them, still owned by the buffer. */
char *buffer_string(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

#endif
