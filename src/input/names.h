/* Column names, and finding one as people type it. */
#ifndef MLEVAL_INPUT_NAMES_H
#define MLEVAL_INPUT_NAMES_H

#include "base/buffer.h"
#include "base/dictionary.h"
#include "input/options.h"

#define AMBIGUOUS (NOT_FOUND - 1)

/* Maps a spelling to its column, or to AMBIGUOUS. */
struct name_index {
    struct dictionary spellings;
    uint32_t *columns;
    size_t capacity;
};

/* A zeroed list is empty. */
struct names {
    struct text *list;
    size_t count, capacity;
    struct name_index exact, loose;
};

void names_add(struct names *names, struct text name);

/* An exact name wins; otherwise case, spaces, `_` and `-` do not count.
 * Returns a column, NOT_FOUND or AMBIGUOUS. */
uint32_t names_find(const struct names *names, struct text name);

/* Finds a wish by its given name or number, else by position or by its usual names. The error
 * lists the columns. */
bool names_resolve(const struct names *names, const struct column_wish *wish, bool no_header,
                   size_t *column, struct error *error);

/* The 1-based column number that `given` spells, or 0. */
size_t column_number(const char *given);

void error_append_names(struct error *error, const struct names *names);
void names_free(struct names *names);

#endif
