/* One value of a report, as the methods of inference see it. */
#ifndef MLEVAL_STATS_TARGET_H
#define MLEVAL_STATS_TARGET_H

#include "metrics/measure.h"
#include "stats/bootstrap.h"

struct target {
    const struct choice *choice;
    uint32_t class;
    struct finding finding; /* the estimate is given, and the ends are to be found */
};

struct targets {
    struct target *list;
    size_t count;
};

void measure_targets(struct targets targets, const struct summary *summary, double *values);

/* Bootstraps a population whose values are the targets'. The caller frees the values. */
struct replicates replicate_targets(const struct population *population, struct targets targets,
                                    const struct effort *effort, uint64_t stream);

/* Sets the targets' ends from their replicates, which it frees. Returns how many each had. */
size_t bound_by_replicates(struct replicates replicates, struct targets targets, double confidence);

#endif
