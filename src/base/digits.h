/* Numbers as text, the same in every locale. */
#ifndef MLEVAL_BASE_DIGITS_H
#define MLEVAL_BASE_DIGITS_H

#include "base/buffer.h"

#include <stdint.h>

void buffer_add_whole(struct buffer *buffer, uint64_t number);

/* What "%.*g" prints for 1 to 17 digits, except that -0 is "0" and every NaN is "nan". */
void buffer_add_number(struct buffer *buffer, double number, int digits);

/* The fewest of 15, 16 and 17 digits that read back as the same double. */
void buffer_add_exact(struct buffer *buffer, double number);

#endif
