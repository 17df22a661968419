/* Writing a value as a field of a table. */
#ifndef MLEVAL_PARTITION_QUOTING_H
#define MLEVAL_PARTITION_QUOTING_H

#include "base/buffer.h"
#include "input/dialect.h"

/* Appends a value, in quotes if it needs them. */
void buffer_add_field(struct buffer *buffer, const struct dialect *dialect, struct text value);

#endif
