/* Rows that are not data: empty ones, and the head of a file repeated by `cat`. */
#ifndef MLEVAL_INPUT_FILLER_H
#define MLEVAL_INPUT_FILLER_H

#include "base/dictionary.h"
#include "input/record.h"

enum row_kind { ROW_IS_DATA, ROW_IS_EMPTY, ROW_IS_HEAD_AGAIN, ROW_IS_OTHER_HEADER };

/* Of a row's filled cells, without regard to case or quotes. */
struct fingerprint {
    uint64_t in_order, in_any_order;
};

/* Start a zeroed filler, add to it, and finish it. */
struct filler {
    /* A row can be filler only if its first two bytes, after any quote, share a bit here. */
    uint8_t first[256], second[256];
    uint8_t first_or_quote[256]; /* with every bit for a quote */

    struct dictionary lines;
    /* By its first byte, a bit for each length modulo 64 that a cell of filler may have. */
    uint64_t lengths[256];
    struct fingerprint names;
};

void filler_start(struct filler *filler, const struct dialect *dialect);
void filler_add_line(struct filler *filler, struct text line);

/* Knows the header again in any case or quoting, and in another order. */
void filler_add_names(struct filler *filler, const struct dialect *dialect,
                      const struct record *header);

void filler_finish(struct filler *filler);

/* Whether two rows hold the same cells, in any order. */
bool have_same_cells(const struct record *a, const struct record *b);

/* Quick, and rarely true of data. Three bytes of the row must be readable. */
static inline bool may_be_filler(const struct filler *filler, const char *row)
{
    const unsigned char *bytes = (const unsigned char *)row + (*row == '"');
    return filler->first[bytes[0]] & filler->second[bytes[1]];
}

/* Quicker still, where few rows start with a quote. */
static inline bool may_be_filler_or_quoted(const struct filler *filler, const char *row)
{
    return filler->first_or_quote[(unsigned char)row[0]] & filler->second[(unsigned char)row[1]];
}

/* Slower, but it tells `true` from `truth` without a branch. */
static inline bool may_open_filler(const struct filler *filler, struct text first_field)
{
    const unsigned char *bytes = (const unsigned char *)first_field.data;
    size_t quoted = *bytes == '"';
    unsigned char last = (bytes + first_field.length - quoted)[-1];
    uint64_t lengths = filler->lengths[bytes[quoted]];
    return may_be_filler(filler, first_field.data) &
           ((lengths >> (first_field.length - 2 * quoted) % 64 & 1) | (last <= '"'));
}

/* Judges the row whose `count` fields lie between the offsets ends[0] and ends[count]. */
enum row_kind filler_judge(const struct filler *filler, const struct dialect *dialect,
                           const char *data, const uint32_t *ends, size_t count);

void filler_free(struct filler *filler);

#endif
