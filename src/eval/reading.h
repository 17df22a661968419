/* Feeds an evaluation from files. */
#ifndef MLEVAL_EVAL_READING_H
#define MLEVAL_EVAL_READING_H

#include "eval/evaluation.h"

/* Takes an initialised evaluation through all of its rows, and leaves it to be settled. */
bool evaluation_read(struct evaluation *evaluation, const char *const *operands, size_t count,
                     struct error *error);

#endif
