/* What is summed of each row's scores, and along the curve of a ranking. */
#ifndef MLEVAL_METRICS_LOSSES_H
#define MLEVAL_METRICS_LOSSES_H

#include "summary/summary.h"

#define NOT_PROBABILITIES "a score is outside 0..1, so these are not probabilities"

enum score_statistic {
    POSITIVES,
    NEGATIVES,
    LOG_LOSSES,
    BRIER_LOSSES,
    HINGE_LOSSES,
    FIRST_GUESSES,
    TOP_GUESSES,
    GAPS_BY_BIN,
    ROWS_BY_BIN,
    CONFIDENCE_BY_BIN,
    HITS_BY_BIN,
    SCORE_STATISTICS,
};

enum curve_statistics {
    ROC_AREA,
    PARTIAL_ROC_AREA,
    PRECISION_STEPS,
    PRECISION_AREA,
    LARGEST_RATE_GAP,
    CURVE_STATISTICS,
};

/* A metric's needs, besides those for score statistics. */
#define WALKS(statistic) (1U << (SCORE_STATISTICS + (statistic)))
#define WALKED(needs) ((needs) >> SCORE_STATISTICS & ((1U << CURVE_STATISTICS) - 1))
enum {
    PROBABILITIES = 1 << (SCORE_STATISTICS + CURVE_STATISTICS), /* rows must sum to 1 */
    EVERY_CLASS = PROBABILITIES << 1, /* a ranking for each, not just for the positive one */
    EVERY_PAIR = PROBABILITIES << 2,
    WHOLE_CURVES = PROBABILITIES << 3,       /* the rankings keep their scores */
    ONLY_PROBABILITIES = PROBABILITIES << 4, /* even a lone score must be one */
};

extern const struct statistic score_statistics[SCORE_STATISTICS];
extern const struct curve_statistic curve_statistics[CURVE_STATISTICS];

/* Where a bin of calibration starts. A confidence on an edge belongs to the bin below. */
static inline double bin_edge(double bin, double bins)
{
    return bin == bins ? 1 : bin * (1 / bins);
}

#endif
