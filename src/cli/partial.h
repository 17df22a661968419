/* The options that make summaries, and their writing. */
#ifndef MLEVAL_CLI_PARTIAL_H
#define MLEVAL_CLI_PARTIAL_H

#include "cli/evaluate_options.h"

/* Each has a `struct request` for its settings. */
extern const struct option_spec partial_options[];
extern const struct option_spec approx_options[];

/* Exits if --partial comes with an option that only a report can honour. */
void check_partial_settings(const struct evaluate_settings *settings);

/* `summaries` is the number of original ones that the evaluation stands for. */
void present_summary(struct evaluation *evaluation, uint64_t summaries,
                     const struct presentation *presentation);

#endif
