/* What every line of a partial summary has around its content: the format's version, the summary
 * that it belongs to, its place there, and a checksum. See mleval-summary(5). */
#ifndef MLEVAL_PARTIAL_ENVELOPE_H
#define MLEVAL_PARTIAL_ENVELOPE_H

#include "base/buffer.h"

#include <jansson.h>
#include <stdint.h>

enum { SUMMARY_VERSION = 1, MAX_LINE_BYTES = 16 << 20 };

#define LINE_LIMIT_MESSAGE "a line of the summary is longer than the limit of 16 MiB"
#define MALFORMED "the line's content is not that of a valid summary"

struct address {
    uint64_t id; /* a hash of the summary's content */
    uint32_t line, lines;
};

/* Appends an object's members, in ASCII. */
void buffer_add_members(struct buffer *out, const json_t *object);

/* A string, in which any bytes that are not UTF-8 are spelled out. */
json_t *json_of_text(struct text text);

/* Empty unless it is a string. */
struct text text_of_json(const json_t *string);

/* Appends a whole line. */
void envelope_seal(struct buffer *out, struct address address, struct text members,
                   struct text data);

/* Ends the line that starts at `start`. */
void envelope_add_check(struct buffer *out, size_t start);

struct letter {
    struct address address;
    json_t *members;  /* the caller releases them */
    struct text data; /* in base64, within the line */
};

bool envelope_open(struct letter *letter, struct text line, struct error *error);

#endif
