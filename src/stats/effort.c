#include "stats/effort.h"

#include "base/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { USUAL_RESAMPLES = 2000, TASKS_AT_FULL_EFFORT = 8 };
#define USUAL_BUDGET 1.5e9

size_t least_resamples(double rarest)
{
    return (size_t)ceil(fmin(2 / rarest - 1e-6, 1e15));
}

struct effort effort_for(double confidence, double rarest, size_t resamples, uint64_t seed,
                         unsigned jobs)
{
    size_t enough = MAXIMUM(5 * least_resamples(rarest), USUAL_RESAMPLES / 10);
    return (struct effort){confidence,
                           seed,
                           resamples ? resamples : MAXIMUM(USUAL_RESAMPLES, enough),
                           resamples ? resamples : enough,
                           USUAL_BUDGET,
                           jobs};
}

struct effort effort_shared(struct effort effort, size_t tasks)
{
    effort.budget *= fmin(1, TASKS_AT_FULL_EFFORT / (double)tasks);
    return effort;
}

/* On average, the k-th of n sorted values has k / (n + 1) of the distribution below it. */
static size_t values_beyond(size_t count, double tail)
{
    size_t rank = (size_t)((double)(count + 1) * tail + 1e-9);
    return MINIMUM(MAXIMUM(rank, 1), count) - 1;
}

double lower_quantile(double *values, size_t count, double tail)
{
    return gsl_stats_select(values, 1, count, values_beyond(count, tail));
}

double upper_quantile(double *values, size_t count, double tail)
{
    return gsl_stats_select(values, 1, count, count - 1 - values_beyond(count, tail));
}
