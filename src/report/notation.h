/* How names and values are spelled, where the formats agree. */
#ifndef MLEVAL_REPORT_NOTATION_H
#define MLEVAL_REPORT_NOTATION_H

#include "base/dictionary.h"
#include "report/grid.h"

/* Appends text in the way of one format. */
typedef void text_writer(struct buffer *out, struct text text);

/* The user's text, or the bracketed name. Empty text is (missing). */
struct text key_text(struct key key);
bool is_bracketed_name(struct text text);

/* The same, with a backslash before user's text that could pass for a bracketed name. */
void add_key(struct buffer *out, struct key key, text_writer *add_text);

/* `f1_macro`, or `f1:cat`. */
void add_result_name(struct buffer *out, const struct report *report, const struct result *result,
                     text_writer *add_text);

/* As TSV spells it. `digits` is 0 for the usual 15. */
void add_value(struct buffer *out, double value, enum grid_kind kind, int digits);
bool is_whole_count(double value, enum grid_kind kind);

/* Appends valid UTF-8, with each ASCII byte replaced by its entry in `escapes`, if it has one. */
void add_escaped(struct buffer *out, struct text text, const char *const escapes[128]);

/* Adds the name of a column to `names`. A name that is taken already gets `by_` in
 * front, so add the fixed names before the user's. Returns the name as it was added. */
struct text add_distinct_name(struct dictionary *names, struct text name);

/* The grid's column names, made distinct. The caller frees the list and the dictionary. */
struct text *distinct_column_names(const struct grid *grid, struct dictionary *names);

#endif
