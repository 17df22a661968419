/* Rows as the methods of inference see them: independent units, whose weights can be changed and
 * some values measured again. */
#ifndef MLEVAL_STATS_POPULATION_H
#define MLEVAL_STATS_POPULATION_H

#include <stdbool.h>
#include <stddef.h>

struct population {
    const double *sizes; /* the effective rows of each unit, or NULL if units go only as wholes */
    size_t unit_count;
    size_t imagined; /* the last units are a prior: fractions of rows that were not seen */
    size_t value_count;
    double cost; /* of measuring once, in rough nanoseconds; 0 if never worth threads */

    /* On any thread. */
    void (*measure)(const void *context, const double *multipliers, double *values);
    void *context;

    /* A quick way to measure with one multiplier 0 and the rest 1, or NULL. */
    void (*measure_without)(const void *context, size_t unit, double *values);
    void (*release)(void *context); /* for population_free */

    bool keeps_bias;       /* resamples are a posterior that needs no correction */
    double oversampled;    /* if above 0, there are this many times the rows that the sizes say */
    double effective_rows; /* of all units, if they go only as wholes */
};

/* What is left of a row that is taken out, where a class or a spread must not vanish with it. */
#define TRACE_OF_A_ROW 0x1p-10

/* Work of fewer rough nanoseconds stays on one thread. */
#define WORTH_THREADS 1e6

static inline void population_free(struct population *population)
{
    population->release(population->context);
}

/* Kish's: how many rows of equal weight would tell as much. */
static inline double effective_size(double weight, double squares)
{
    return weight / squares * weight;
}

/* Likewise from each row's weight, and their total. */
static inline double effective_size_of(const double *weights, size_t count, double total)
{
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (weights[i] / total) * (weights[i] / total);
    return 1 / squares;
}

#endif
