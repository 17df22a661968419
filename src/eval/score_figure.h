/* ROC, precision-recall and calibration curves. */
#ifndef MLEVAL_EVAL_SCORE_FIGURE_H
#define MLEVAL_EVAL_SCORE_FIGURE_H

#include "eval/evaluation.h"
#include "report/figure.h"

unsigned score_figure_needs(void);

/* Adds a row of empty panels, one for each kind of curve that the whole input has. Its name may
 * be empty. */
void add_curve_panels(struct figure *figure, const struct evaluation *evaluation,
                      const struct summary *whole, struct text name);

/* Adds a summary's curves to the last row: the positive class's, or else every class's. */
void add_curves(struct figure *figure, const struct evaluation *evaluation,
                const struct summary *summary, struct text name, unsigned traits);

#endif
