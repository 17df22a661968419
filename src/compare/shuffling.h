/* A permutation test for unpaired samples of unlike size. The smaller one may lack the rare large
 * errors that the larger shows, and some metrics lean further the fewer their rows. Its own rows
 * cannot tell that, but dealing both samples' rows out afresh does. */
#ifndef MLEVAL_COMPARE_SHUFFLING_H
#define MLEVAL_COMPARE_SHUFFLING_H

#include "compare/duel.h"

/* Whether the samples are unlike enough to need it, and the smaller is small enough. */
bool needs_shuffling(const struct duel *duel);

/* The two-sided p of the difference, if both samples were of one population. */
double p_by_shuffling(const struct duel *duel, double difference);

#endif
