/* JSON written straight into a buffer: a tree of a million groups would cost more than the job.
 *
 * A `gap` stands before each member of an object. It is a space, or a newline and an indent. */
#ifndef MLEVAL_REPORT_JSON_SYNTAX_H
#define MLEVAL_REPORT_JSON_SYNTAX_H

#include "report/grid.h"

void json_quote(struct buffer *out, struct text text);
void json_key(struct buffer *out, struct key key);
void json_number(struct buffer *out, double value, enum grid_kind kind, int digits);

/* Starts a member of the object that is open. */
void json_name(struct buffer *out, const char *gap, struct text name);

/* A member that is an object. It is taken out again if it closes empty, for which json_close
 * needs what json_open returned. */
size_t json_open(struct buffer *out, const char *gap, struct text name);
void json_close(struct buffer *out, const char *gap, size_t start);

/* The gap one level in, of at most three. */
const char *json_deeper(const char *gap);

#endif
