/* The models that finished a race, from best to worst. */
#ifndef MLEVAL_CV_STANDINGS_H
#define MLEVAL_CV_STANDINGS_H

#include "cv/race.h"

struct standing {
    const struct model *model;
    size_t rank; /* from 1; equals share the better one */
};

struct standings {
    const struct problem *problem;
    const struct race *race;
    struct standing *list;
    size_t count;
    const struct standing *leader; /* the best but for the baseline, or NULL */

    struct dictionary metrics; /* that any model has; the first ranks */
    double *p_adjusted;        /* against the first model: by metric, then by place */
};

void standings_make(struct standings *standings, const struct race *race,
                    const struct problem *problem);

/* NULL if the model has no such value. */
const struct mark *standings_mark(const struct standings *standings, size_t place,
                                  enum fold_side side, size_t metric);

void standings_free(struct standings *standings);

#endif
