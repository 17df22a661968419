/* Cells that hold a list of numbers, as in [0.1,0.9], [0.1 0.9] or {0.1,0.9}. */
#ifndef MLEVAL_INPUT_VECTORS_H
#define MLEVAL_INPUT_VECTORS_H

#include "input/batch.h"

/* How many items the value holds; 0 if it is no vector. */
size_t vector_length(struct text value);

/* As batch_number_rows, for a column whose cells each hold `width` numbers. */
bool batch_vectors(struct batch *batch, size_t column, size_t width, double *numbers);

#endif
