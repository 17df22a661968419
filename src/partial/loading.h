/* Adds one line of a partial summary's tables to an evaluation. */
#ifndef MLEVAL_PARTIAL_LOADING_H
#define MLEVAL_PARTIAL_LOADING_H

#include "partial/first_line.h"

/* Room that serves line after line. A zeroed one is ready. */
struct loader {
    struct buffer bytes;
    uint64_t items; /* loaded so far */
    double *numbers;
    uint32_t *labels, *keys;
    size_t number_capacity, label_capacity, key_capacity;
};

bool load_line(struct loader *loader, struct evaluation *evaluation,
               const struct partial_head *head, const struct letter *letter, struct error *error);

void loader_free(struct loader *loader);

#endif
