/* The Bayesian bootstrap (Rubin, 1981) of rows that come in units, such as a matrix's cells. Each
 * resample multiplies each unit's weight by a gamma variate, so its cost does not grow with the
 * rows, and no class ever drops out of it. */
#ifndef MLEVAL_STATS_BOOTSTRAP_H
#define MLEVAL_STATS_BOOTSTRAP_H

#include "stats/effort.h"
#include "stats/finding.h"
#include "stats/population.h"

/* Gamma multipliers give a mean over n rows the variance s^2 / (n + 1), where s^2 / (n - 1) would
 * be fair. Sizes times this make up for it, which matters in a rare class. */
static inline double small_class_discount(double rows)
{
    return rows > 2 ? (rows - 1) / (rows + 1) : 1.0 / 3;
}

/* For each value, what it might truly be. */
struct replicates {
    double *values; /* `count` for each value in turn */
    size_t count;
};

/* `estimates` are the values on the rows themselves, of which the population may be a coarser
 * picture. Different streams give independent replicates. The caller frees the values. */
struct replicates bootstrap(const struct population *population, const double *estimates,
                            const struct effort *effort, uint64_t stream);

/* The interval holds the estimate, and p is never 0. Both are NaN if replicates are often NaN.
 * Reorders the replicates. */
struct finding percentile_finding(double estimate, double *replicates, size_t count,
                                  double confidence);

#endif
