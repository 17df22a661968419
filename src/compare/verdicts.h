/* A judgement as a table, in plain words, and as a picture. */
#ifndef MLEVAL_COMPARE_VERDICTS_H
#define MLEVAL_COMPARE_VERDICTS_H

#include "compare/judgement.h"
#include "report/figure.h"
#include "report/grid.h"

struct grid judgement_grid(const struct judgement *judgement);
struct figure judgement_figure(const struct judgement *judgement);

/* Appends a line that says how a model other than the baseline fared. */
void add_verdict(struct buffer *out, const struct judgement *judgement,
                 const struct placing *placing);

#endif
