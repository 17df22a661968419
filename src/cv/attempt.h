/* One run of one model's command on one side of one fold. */
#ifndef MLEVAL_CV_ATTEMPT_H
#define MLEVAL_CV_ATTEMPT_H

#include "cv/guesses.h"
#include "cv/yard.h"

struct attempt {
    const char *command;
    size_t fold;
    enum fold_side side;
    double timeout;
    bool needs_probabilities;

    /* Set by the run. */
    bool failed;
    struct error failure;
    struct buffer errors; /* the end of its standard error */
    struct guesses guesses;
    double seconds;
};

/* False only for trouble that is not the model's own. Free the attempt in either case. */
bool attempt_make(struct attempt *attempt, const struct yard *yard, const struct fold_files *files,
                  struct error *error);

void attempt_free(struct attempt *attempt);

#endif
