/* Reads what a model printed. Anything that could shift or misplace a prediction is refused. */
#ifndef MLEVAL_CV_PRINTOUT_H
#define MLEVAL_CV_PRINTOUT_H

#include "cv/guesses.h"

struct printout {
    struct text text;
    size_t rows;            /* that it must have */
    const uint32_t *order;  /* where each line's guess belongs, or NULL for the same order */
    const char *spare_path; /* a file to work in, which the caller removes */
    bool needs_probabilities;
};

/* Free the guesses even after a failure. */
bool printout_read(const struct printout *printout, const struct problem *problem,
                   struct guesses *guesses, struct error *error);

#endif
