/* The gaps between confidence and outcome in the bins of calibration, and their noise. */
#ifndef MLEVAL_STATS_GAPS_H
#define MLEVAL_STATS_GAPS_H

#include "summary/ledger.h"

/* The bins that have rows. Each is turned so that its gap is not negative. */
struct gaps {
    double *sizes, *errors;
    double *influences; /* of each unit, for each gap in turn */
    size_t count, unit_count;
    double sum, rows;
    double signal; /* the share of the gaps that is not noise */
};

/* Each part of the ledger is an independent unit. For few rows the errors are widened, so that a
 * normal curve serves at this confidence. */
struct gaps gaps_of(const struct ledger *units, double confidence);
void gaps_free(struct gaps *gaps);

/* The mean estimate from some number of rows, if the true gaps are a share of these. */
double expected_estimate(const struct gaps *gaps, double share, double rows);

#endif
