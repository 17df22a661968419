/* What each group would add to a part: its rows of each class, and its rows in all. */
#ifndef MLEVAL_PARTITION_LOADS_H
#define MLEVAL_PARTITION_LOADS_H

#include "partition/numbering.h"
#include "partition/row_parts.h"

/* A measure is a class, or the size, which is numbered after the classes. */
struct load {
    uint32_t measure;
    float rows; /* exact up to 16 million, and near enough beyond */
};

/* Group g has list[starts[g]] up to list[starts[g + 1]], with its size last. */
struct loads {
    const struct numbering *groups, *classes;
    struct load *list;
    size_t *starts, measures;
};

struct loads loads_create(const struct numbering *groups, const struct numbering *classes);
void loads_free(struct loads *loads);

#endif
