/* How one file spells its rows. It is decided once, from the head of the file. */
#ifndef MLEVAL_INPUT_DIALECT_H
#define MLEVAL_INPUT_DIALECT_H

#include "base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct dialect {
    char separator; /* a space stands for a run of them */
    bool backslash; /* \" is a quote */
    bool no_quotes; /* quotes are ordinary bytes */
    bool decimal_point, decimal_comma;

    size_t width;     /* fields in a regular row */
    size_t least;     /* fewer fields than this is an error */
    size_t named;     /* fields past these must be blank */
    bool loose_tail;  /* any row may end in a spare separator */
    bool ragged;      /* rows go on with fields that are not columns, as in svmlight */
    bool keeps_blank; /* a blank line is a row with a missing value */
};

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline struct text without_line_end(struct text text)
{
    while (text.length && is_line_end(text.data[text.length - 1]))
        text.length--;
    return text;
}

/* Lines end in LF, CRLF or CR. The byte after the text must be readable. */
static inline size_t count_lines(struct text text)
{
    size_t lines = 0;
    for (size_t i = 0; i < text.length; i++)
        lines += text.data[i] == '\n' || (text.data[i] == '\r' && text.data[i + 1] != '\n');
    return lines;
}

/* With its line end, if it has one. */
static inline struct text first_line_of(struct text text)
{
    size_t length = 0;
    while (length < text.length && !is_line_end(text.data[length]))
        length++;
    length += text_starts_with(text_after(text, length), "\r\n");
    return (struct text){text.data, length + (length < text.length)};
}

/* Three bytes must be readable. */
static inline bool starts_with_mark(const char *bytes)
{
    return memcmp(bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
}

static inline struct text without_mark(struct text text)
{
    return text_starts_with(text, BYTE_ORDER_MARK) ? text_after(text, strlen(BYTE_ORDER_MARK))
                                                   : text;
}

#endif
