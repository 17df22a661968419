/* Whole reads and writes, and temporary files. */
#ifndef MLEVAL_BASE_FILES_H
#define MLEVAL_BASE_FILES_H

#include "base/error.h"
#include "base/text.h"

#include <sys/types.h>

/* Reads until `size` bytes have come or the file ends: from `offset`, or from the file's own
 * position if that is negative. Returns the count, or -1 with errno set. */
ssize_t read_fully(int descriptor, char *into, size_t size, off_t offset);

/* False with errno set. */
bool write_fully(int descriptor, struct text bytes);

const char *temporary_folder(void);

/* A file in the temporary folder that has no name, so nothing can leave it behind. */
bool open_unlinked_file(int *descriptor, struct error *error);

#endif
