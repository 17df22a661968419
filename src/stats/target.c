#include "stats/target.h"

#include "base/memory.h"

#include <stdlib.h>

void measure_targets(struct targets targets, const struct summary *summary, double *values)
{
    for (size_t i = 0; i < targets.count; i++)
        values[i] = measure(summary, targets.list[i].choice, targets.list[i].class).number;
}

struct replicates replicate_targets(const struct population *population, struct targets targets,
                                    const struct effort *effort, uint64_t stream)
{
    double *estimates = allocate(targets.count, sizeof *estimates);
    for (size_t i = 0; i < targets.count; i++)
        estimates[i] = targets.list[i].finding.estimate;
    struct replicates replicates = bootstrap(population, estimates, effort, stream);
    free(estimates);
    return replicates;
}

size_t bound_by_replicates(struct replicates replicates, struct targets targets, double confidence)
{
    for (size_t i = 0; i < targets.count; i++)
        targets.list[i].finding = percentile_finding(targets.list[i].finding.estimate,
                                                     replicates.values + i * replicates.count,
                                                     replicates.count, confidence);
    free(replicates.values);
    return replicates.count;
}
