/* Where both decimal marks are allowed, a file must still keep to one. */
#ifndef MLEVAL_INPUT_MARKS_H
#define MLEVAL_INPUT_MARKS_H

#include <stdbool.h>
#include <stddef.h>

struct batch;

/* The first number in a batch that has a point, and the first that has a comma. */
struct marks {
    struct first_use {
        bool found;
        size_t row, column;
    } point, comma;
};

void batch_note_mark(struct batch *batch, char mark, size_t row, size_t column);

/* Call in file order. `mark` is the file's, and starts as 0. */
void batch_check_marks(struct batch *batch, char *mark);

#endif
