/* What a command says about itself. */
#ifndef MLEVAL_CLI_HELP_H
#define MLEVAL_CLI_HELP_H

#include "base/buffer.h"
#include "cli/options.h"

/* --help and --version, which every command takes. They have no setter. */
enum { HELP_OPTION, VERSION_OPTION };
extern const struct option_spec standard_options[];

void add_help(struct buffer *out, const struct command *command);
void add_version(struct buffer *out, const struct command *command);

/* For the completion scripts: each option's name, letter, argument, values and help, with tabs
 * between them and a dash for what it lacks. */
void add_option_list(struct buffer *out, const struct command *command);

#endif
