/* Doubles as a partial summary holds them: exactly, and in fewer bytes the rounder they are.
 *
 * A first byte above 8 is the whole number that much above. Otherwise it counts the bytes that
 * follow, which are the double's, most significant first, without the zeros at its end. */
#ifndef MLEVAL_PARTIAL_PACKING_H
#define MLEVAL_PARTIAL_PACKING_H

#include "base/buffer.h"

void buffer_add_packed(struct buffer *out, const double *numbers, size_t count);

/* `numbers` has room for one to each byte. Returns their count, or SIZE_MAX if the last is cut. */
size_t unpack_numbers(struct buffer *bytes, double *numbers);

#endif
