/* UTF-8 text: normal forms, and what a terminal makes of it. */
#ifndef MLEVAL_BASE_UNICODE_H
#define MLEVAL_BASE_UNICODE_H

#include "base/buffer.h"

bool is_ascii(struct text text);

/* Each appends the text without its outer white space, and is false unless it is UTF-8.
 * Folding also drops case, width and invisible characters. */
bool buffer_add_composed(struct buffer *buffer, struct text text);
bool buffer_add_folded(struct buffer *buffer, struct text text);

/* Appends the text with control characters and stray bytes spelled out. */
void buffer_add_printable(struct buffer *buffer, struct text text);

/* The terminal columns that printable text takes. */
size_t display_width(struct text text);

#endif
