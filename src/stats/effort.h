/* How sure an interval is to be, and how much work may go into it. */
#ifndef MLEVAL_STATS_EFFORT_H
#define MLEVAL_STATS_EFFORT_H

#include <stddef.h>
#include <stdint.h>

struct effort {
    double confidence;
    uint64_t seed;
    size_t resamples, fewer_resamples;
    double budget; /* the work, in rough nanoseconds, beyond which the fewer are drawn */
    unsigned jobs;
};

/* `resamples` is 0 to leave it open. They must be enough to tell a chance as small as `rarest`. */
struct effort effort_for(double confidence, double rarest, size_t resamples, uint64_t seed,
                         unsigned jobs);

/* The least number of resamples by which a two-sided chance can come out below `rarest`. */
size_t least_resamples(double rarest);

/* The effort for one of many like tasks. */
struct effort effort_shared(struct effort effort, size_t tasks);

static inline size_t affordable_resamples(const struct effort *effort, double cost_of_one)
{
    return cost_of_one * (double)effort->resamples <= effort->budget ? effort->resamples
                                                                     : effort->fewer_resamples;
}

/* The value that leaves `tail` of a distribution below it, or above, by a sample of it. They
 * reorder the values. */
double lower_quantile(double *values, size_t count, double tail);
double upper_quantile(double *values, size_t count, double tail);

#endif
