/* Base64 as in RFC 4648, with padding. */
#ifndef MLEVAL_BASE_BASE64_H
#define MLEVAL_BASE_BASE64_H

#include "base/buffer.h"

void buffer_add_base64(struct buffer *out, struct text bytes);

/* Appends the bytes that the text stands for; false if it is not base64. */
bool buffer_add_unbase64(struct buffer *out, struct text text);

#endif
