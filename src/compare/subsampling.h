/* A second test for unpaired samples of unlike size. The smaller one may lack the rare large errors
 * that the larger shows, and some metrics lean further the fewer their rows. Its own rows cannot
 * tell that, but samples of its size from the larger one do. */
#ifndef MLEVAL_COMPARE_SUBSAMPLING_H
#define MLEVAL_COMPARE_SUBSAMPLING_H

#include "compare/duel.h"

/* Raises the p to that of both samples being of the larger one's population, and widens the
 * interval to 0 if that is no longer ruled out. Leaves large samples and like ones alone. */
void confirm_by_subsampling(const struct duel *duel, struct finding *found);

#endif
