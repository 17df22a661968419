/* What mleval-cv does, once its options are read. */
#ifndef MLEVAL_CLI_CV_H
#define MLEVAL_CLI_CV_H

#include "cli/evaluate_options.h"
#include "cv/race.h"

struct cv_settings {
    struct evaluate_settings common;
    struct scheme scheme;
    bool plain; /* not stratified */
    struct race race;
    const char *predictions;
};

/* Returns the exit status, and frees the race. */
int cross_validate(struct cv_settings *settings, struct strings operands);

#endif
