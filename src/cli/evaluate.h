/* The run that the commands which print metrics share. */
#ifndef MLEVAL_CLI_EVALUATE_H
#define MLEVAL_CLI_EVALUATE_H

#include "cli/evaluate_options.h"
#include "cli/partial.h"
#include "cli/shared_options.h"

#define COLUMNS_TITLE "Columns, by name or number"

/* Option groups that every such command has: the first after its own columns, the second after its
 * own options for metrics. */
#define SHARED_INPUT_GROUPS(settings)                                                              \
    {COLUMNS_TITLE, weight_options, &(settings).request},                                          \
        {COLUMNS_TITLE, grouping_options, &(settings).request},                                    \
        {"Input", truth_options, &(settings).request},                                             \
        {"Input", table_options, &(settings).request.input},                                       \
        {"Input", missing_options, &(settings).request.input},                                     \
    {                                                                                              \
        "Metrics", metric_options, &(settings)                                                     \
    }
#define SHARED_OUTPUT_GROUPS(settings)                                                             \
    {"Output", presentation_options, &(settings).presentation},                                    \
        {"General", resample_options, &(settings).request},                                        \
        {"General", seed_options, &(settings).request.seed},                                       \
        {"Output", partial_options, &(settings).request},                                          \
    {                                                                                              \
        "General", jobs_options, &(settings).request.input.jobs                                    \
    }

/* Reads the operands, which it frees, and prints what the settings ask. Returns the exit status. */
int evaluate_files(const struct family *family, struct evaluate_settings *settings,
                   struct strings operands);

/* Before an evaluation begins: exits if the options are at odds, and completes the request. */
void prepare_to_conclude(struct evaluate_settings *settings);

/* Settles an evaluation that has all its rows, prints it and checks the gates. Or under --partial,
 * prints it as a summary that stands for so many original ones. */
int conclude(struct evaluation *evaluation, uint64_t summaries,
             const struct evaluate_settings *settings);

#endif
