/* All that mleval-split and mleval-kfold have in common. */
#ifndef MLEVAL_CLI_PARTITION_H
#define MLEVAL_CLI_PARTITION_H

#include "cli/options.h"
#include "partition/folder.h"

struct partition_settings {
    struct scheme scheme;
    struct input_options input;
    struct folder_options folder;
    const char *column;
    enum role only; /* or ROLES */
    size_t fold;    /* from 1, or 0 */
};

struct partition_command {
    const char *name, *summary, *examples;
    const struct option_spec *scheme_options; /* its own, on a struct scheme */
    const struct option_spec *output_options; /* its own, on a struct partition_settings */
    struct size test;
};

/* enum role, one of the option's choices */
option_setter set_role;

int partition_main(const struct partition_command *command, int argc, char **argv);

#endif
