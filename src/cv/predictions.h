/* Every out-of-fold prediction, as a table that the other commands read. */
#ifndef MLEVAL_CV_PREDICTIONS_H
#define MLEVAL_CV_PREDICTIONS_H

#include "base/output.h"
#include "cv/standings.h"

/* The race must have kept its guesses. The caller commits the output. */
void save_predictions(struct output *output, const struct standings *standings);

#endif
