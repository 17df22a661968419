/* The bytes that one batch sends down one route. */
#ifndef MLEVAL_PARTITION_RENDER_H
#define MLEVAL_PARTITION_RENDER_H

#include "partition/plan.h"
#include "partition/row_bytes.h"

/* A zeroed rendering is empty. The bytes have SHORT_ROW of padding after them. */
struct rendering {
    struct buffer bytes;
    uint32_t *lengths; /* of each row */
    size_t count, capacity;
};

/* The cell that names one part, with the separator before it. */
struct added_cell {
    char bytes[15];
    uint8_t length;
};

/* The caller frees. */
struct added_cell *cells_of_parts(const struct plan *plan);

void render_selected(struct rendering *into, const struct row_bytes *rows, const uint32_t *parts,
                     size_t count, struct part_range range);

/* Each draw's parts lie `stride` after those of the draw before. */
void render_labelled(struct rendering *into, const struct row_bytes *rows, const uint32_t *parts,
                     size_t count, const struct added_cell *cells, size_t draws, size_t stride);

void rendering_free(struct rendering *rendering);

#endif
