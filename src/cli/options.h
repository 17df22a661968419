/* One table of options drives getopt_long, --help and shell completion. */
#ifndef MLEVAL_CLI_OPTIONS_H
#define MLEVAL_CLI_OPTIONS_H

#include "base/error.h"
#include "metrics/metric.h"

#include <stddef.h>

struct option_spec;

/* Stores an option's argument, which is NULL if it has none. The option's name is put before the
 * error's message. */
typedef bool option_setter(void *target, const char *argument, const struct option_spec *option,
                           struct error *error);

struct option_spec {
    char letter; /* or 0 */
    const char *name;
    /* NULL for a flag, and in brackets if optional. FILE, DIR and METRIC... complete as such. */
    const char *argument;
    const char *help;
    option_setter *set;
    size_t offset;       /* of the target, within its group's settings */
    const char *choices; /* comma-separated, for set_choice */
};

/* Each of these ends at a row without a name. */
struct option_group {
    const char *title; /* groups with the same title are shown as one */
    const struct option_spec *options;
    void *settings;
};

struct command {
    const char *name;     /* "mleval-regress" */
    const char *operands; /* "[FILE...]" */
    const char *summary;
    const char *examples; /* whole lines; --help indents them and folds the long ones */
    const struct option_group *groups;   /* ends at a group without options */
    const struct metric *const *metrics; /* for completion; may be NULL */
};

struct strings {
    const char **list;
    size_t count, capacity;
};

void strings_add(struct strings *strings, const char *string);

/* The setters, with the type of their target. */
option_setter set_flag;         /* bool */
option_setter set_string;       /* const char *; giving it twice is an error */
option_setter set_destination;  /* likewise, for a file to write; it may not be an input too */
option_setter set_strings;      /* struct strings, one for each use */
option_setter set_choice;       /* an enum: the argument's place among `choices` */
option_setter set_whole;        /* uint64_t, 0 or more */
option_setter set_count;        /* size_t, 1 or more */
option_setter set_number;       /* double */
option_setter set_positive;     /* double, above 0 */
option_setter set_not_negative; /* double, 0 or more */
option_setter set_fraction;     /* double, above 0 and below 1 */

/* Starts the program, and returns the operands, whose list the caller frees. Exits after --help,
 * --version or bad usage. */
struct strings parse_command_line(const struct command *command, int argc, char **argv);

#endif
