/* Options that several commands take, so that one idea has one spelling. */
#ifndef MLEVAL_CLI_SHARED_OPTIONS_H
#define MLEVAL_CLI_SHARED_OPTIONS_H

#include "cli/options.h"

/* Each with the type of its settings. */

/* struct input_options: --delimiter, --no-header, --header, --escape, --decimal-comma, --na */
extern const struct option_spec table_options[];
/* struct input_options: --skip-missing */
extern const struct option_spec missing_options[];
/* struct class_options: --match */
extern const struct option_spec match_options[];
/* struct class_options: --labels, --positive */
extern const struct option_spec class_options[];
/* unsigned, which starts as available_cpus(): --jobs */
extern const struct option_spec jobs_options[];
/* uint64_t, which starts as 1: --seed */
extern const struct option_spec seed_options[];

#endif
