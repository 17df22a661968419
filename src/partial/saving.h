/* Writes an evaluation as a partial summary. */
#ifndef MLEVAL_PARTIAL_SAVING_H
#define MLEVAL_PARTIAL_SAVING_H

#include "base/output.h"
#include "eval/evaluation.h"

/* In place of settling it. `summaries` is the number of original ones that it stands for. After a
 * failure nothing has been written. */
bool evaluation_save(struct evaluation *evaluation, uint64_t summaries, struct output *output,
                     struct error *error);

#endif
