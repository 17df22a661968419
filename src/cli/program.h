/* Diagnostics and exit status. */
#ifndef MLEVAL_CLI_PROGRAM_H
#define MLEVAL_CLI_PROGRAM_H

#include "base/output.h"

enum { EXIT_DONE, EXIT_GATE_FAILED, EXIT_TROUBLE };

/* Sets up signals, clean-up and the handling of exhausted memory. parse_command_line calls it. */
void program_start(const char *name);

/* Each prints "NAME: message" on standard error, with control characters spelled out. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);
void complain_of_each_line(struct text lines);

/* These remove unfinished files and exit with EXIT_TROUBLE. Bad usage also points to --help. */
_Noreturn void die(const struct error *error);
_Noreturn void die_of_usage(const char *format, ...) PRINTF_LIKE(1, 2);

void open_or_die(struct output *output, const char *path);
void commit_or_die(struct output *output);

#endif
