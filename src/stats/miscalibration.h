/* Inference for the calibration error. It sums the sizes of the bins' gaps, so noise adds to it
 * wherever a gap is small, and resampling the rows would add that noise twice. */
#ifndef MLEVAL_STATS_MISCALIBRATION_H
#define MLEVAL_STATS_MISCALIBRATION_H

#include "stats/effort.h"
#include "stats/finding.h"
#include "summary/ledger.h"

#include <stdbool.h>

/* Each part of a ledger is an independent unit. */
struct finding miscalibration_interval(const struct ledger *units, double estimate,
                                       const struct effort *effort, size_t *resamples);

/* Of the second model's error less the first's. Paired models' units are the same rows. */
struct finding miscalibration_test(const struct ledger units[2], bool paired, double estimate,
                                   const struct effort *effort);

#endif
