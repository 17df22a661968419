/* How to read a table. All zeros are the defaults, but for `jobs`. */
#ifndef MLEVAL_INPUT_OPTIONS_H
#define MLEVAL_INPUT_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

enum escape { ESCAPE_DETECT, ESCAPE_DOUBLE, ESCAPE_BACKSLASH };

/* A column that a command needs. */
struct column_wish {
    const char *option; /* the option that names it, such as "--actual" */
    const char *given;  /* the user's name or number for it, or NULL */
    const char *usual;  /* comma-separated names that it is found by, or NULL */
    size_t position;    /* its 1-based default under --no-header, or 0 */
};

enum { MAX_WISHES = 4 };

#define USUAL_MISSING "NA,N/A,NaN,-NaN,NULL,\\N,#N/A,<NA>"

struct input_options {
    char separator;
    enum escape escape;
    bool no_header, header;
    bool decimal_comma, decimal_point;
    bool skip_missing;
    const char *missing_words; /* comma-separated, or NULL for the usual ones */
    unsigned jobs;

    /* These tell the header from a title above it. The list ends at one without an option. */
    struct column_wish wishes[MAX_WISHES + 1];
    bool by_position; /* rows pair by position, so a blank line of a lone column is a row */
    bool read_twice;  /* spool pipes, and refuse a file that changes */
    bool allow_empty; /* an input without rows, or without any bytes, is no error */
};

#endif
