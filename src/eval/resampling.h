/* Gives a section's values that have no direct interval to the method that suits their basis. */
#ifndef MLEVAL_EVAL_RESAMPLING_H
#define MLEVAL_EVAL_RESAMPLING_H

#include "eval/intervals.h"
#include "stats/target.h"

/* What is known of one section's rows. */
struct evidence {
    const struct evaluation *evaluation;
    const struct interval_plan *plan;
    const struct summary *summary;
    struct part_list parts;
    struct summary squared; /* only its confusion, with squared weights */
};

/* Sets the ends of targets that share a basis and a class. Returns the method's name. */
const char *bound_by_resampling(const struct evidence *evidence, struct targets targets,
                                const struct effort *effort);

#endif
