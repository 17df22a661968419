/* The options that describe a partition, for every command that makes one. */
#ifndef MLEVAL_CLI_PARTITION_OPTIONS_H
#define MLEVAL_CLI_PARTITION_OPTIONS_H

#include "cli/options.h"

/* struct size; 0 is an error. */
option_setter set_size;

/* The settings of each are a struct scheme. --seed and --match are in shared_options.h. */

/* --test, --valid */
extern const struct option_spec holdout_options[];
/* --folds, --leave-one-out, --window */
extern const struct option_spec fold_options[];
/* --stratify, --bins, --group, --hash, --time, --time-format, --gap, --contiguous, --repeats,
 * --sample */
extern const struct option_spec scheme_options[];

struct plan;

/* Prints the plan's warnings, and the number of rows skipped. */
void warn_of_plan(const struct plan *plan);

#endif
