/* Copying of many short rows, where a call to memcpy would cost more than the copy. */
#ifndef MLEVAL_PARTITION_BYTES_H
#define MLEVAL_PARTITION_BYTES_H

#include "base/text.h"

enum { SHORT_ROW = 64 };

/* Both ends must have SHORT_ROW bytes to spare. Returns the end of the copy. */
static inline char *copy_padded(char *into, struct text bytes)
{
    if (bytes.length <= SHORT_ROW)
        memcpy(into, bytes.data, SHORT_ROW);
    else
        memcpy(into, bytes.data, bytes.length);
    return into + bytes.length;
}

#endif
