/* Puts rows in a random order without holding them all in memory. */
#ifndef MLEVAL_PARTITION_SHUFFLE_H
#define MLEVAL_PARTITION_SHUFFLE_H

#include "base/output.h"
#include "base/random.h"

struct shuffle;

struct shuffle *shuffle_create(struct random random);

/* The rows lie end to end, and have SHORT_ROW bytes of padding after them. */
bool shuffle_add(struct shuffle *shuffle, const char *rows, const uint32_t *lengths, size_t count,
                 struct error *error);

/* Every order is equally likely. It depends on the seed and the number of rows alone. */
bool shuffle_write(struct shuffle *shuffle, struct output *output, struct error *error);

void shuffle_free(struct shuffle *shuffle);

#endif
