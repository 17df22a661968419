/* The bootstrap of confusion matrices, cell by cell. Fractions of a row are imagined in the cells
 * of each class, so that a rare class without errors is not taken for one that makes none. */
#ifndef MLEVAL_STATS_CELLS_H
#define MLEVAL_STATS_CELLS_H

#include "stats/target.h"

/* The matrix with every row's weight squared. The caller frees it with confusion_free. */
struct confusion squared_confusion(const struct confusion *confusion);

struct replicates replicate_matrix(const struct confusion *confusion, struct targets targets,
                                   const struct effort *effort, uint64_t stream);

/* For targets of a single class, from its counts and those of the squared matrix. */
struct replicates replicate_class(struct class_counts counts, struct class_counts squares,
                                  uint64_t rows, struct targets targets,
                                  const struct effort *effort, uint64_t stream);

/* The rows that share their actual class and both models' predictions. */
struct joint_cell {
    uint32_t actual, predicted[2];
    double weight, squares;
};

/* The two targets are one for each model. All classes below `listed` count. */
struct replicates replicate_matrices(const struct joint_cell *cells, size_t count, size_t listed,
                                     const struct parameters *parameters, struct targets targets,
                                     const struct effort *effort);

#endif
