/* Runs every model, and the baseline, through every fold. */
#ifndef MLEVAL_CV_RACE_H
#define MLEVAL_CV_RACE_H

#include "cv/scorecard.h"

struct model {
    struct key name;
    const char *command; /* NULL for the baseline */

    struct scorecard cards[SIDES];
    struct guesses *kept; /* for each fold's test rows, or NULL */
    double seconds;
    struct buffer failure; /* whole lines; empty unless it failed */
    bool failure_is_shown;
};

/* Zeros are the defaults. */
struct race {
    struct model *models; /* the baseline is added as the last */
    size_t count, capacity;
    double timeout;
    bool scores_training, keeps_guesses;
    bool shuffles, keeps_order;
    /* If not NULL, it hears of each failure at once, from one thread at a time. */
    void (*on_failure)(struct model *model);
};

void race_enter(struct race *race, struct key name, const char *command);

/* A model's failure is noted in it, and is not the race's. */
bool race_run(struct race *race, const struct problem *problem, struct error *error);

void race_free(struct race *race, const struct problem *problem);

#endif
