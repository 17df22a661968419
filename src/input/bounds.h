/* The limits on input that the manual states, and the sizes that the reader works in. */
#ifndef MLEVAL_INPUT_BOUNDS_H
#define MLEVAL_INPUT_BOUNDS_H

enum {
    MAX_ROW_BYTES = 64 << 20,
    MAX_COLUMNS = 100000,
    MAX_LABEL_BYTES = 4 << 10,
    MAX_CLASSES = 1000000,
    MAX_GROUPS = 10000000,

    /* Blocks lie at fixed offsets, so sums do not depend on threads or on how a pipe delivers
     * bytes. This size keeps a block and its index in a core's own cache. */
    BLOCK_BYTES = 128 << 10,
    /* Vector code may read this far on either side of the bytes that it is given. */
    PADDING = 128,
};

#define ROW_LIMIT_MESSAGE "the row is longer than the limit of 64 MiB; is a quote left open?"
#define CLASS_LIMIT_MESSAGE "there are more than the limit of 1,000,000 classes"
#define GROUP_LIMIT_MESSAGE "there are more than the limit of 10,000,000 groups"
#define COLUMN_LIMIT_MESSAGE "the row has more than the limit of 100,000 columns"

#endif
