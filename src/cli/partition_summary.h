/* The short table of part sizes and class shares that a terminal gets. */
#ifndef MLEVAL_CLI_PARTITION_SUMMARY_H
#define MLEVAL_CLI_PARTITION_SUMMARY_H

#include "partition/plan.h"

/* Describes the first draw on standard error. */
void show_part_sizes(const struct plan *plan);

#endif
