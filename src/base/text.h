/* A run of bytes that something else owns. It need not end in a NUL. */
#ifndef MLEVAL_BASE_TEXT_H
#define MLEVAL_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct text {
    const char *data;
    size_t length;
};

/* The arguments of "%.*s" for quoting users' text in a message, cut to a readable length. */
#define TEXT_SHOWN(text) (int)((text).length < 80 ? (text).length : 80), (text).data

static inline struct text text_of(const char *string)
{
    return (struct text){string, strlen(string)};
}

static inline struct text text_between(const char *start, const char *end)
{
    return (struct text){start, (size_t)(end - start)};
}

static inline struct text text_after(struct text text, size_t skipped)
{
    return (struct text){text.data + skipped, text.length - skipped};
}

static inline bool text_equal(struct text a, struct text b)
{
    return a.length == b.length && (!a.length || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline struct text text_trim(struct text text)
{
    while (text.length && is_blank(text.data[0]))
        text = text_after(text, 1);
    while (text.length && is_blank(text.data[text.length - 1]))
        text.length--;
    return text;
}

bool text_starts_with(struct text text, const char *prefix);
bool text_ends_with(struct text text, const char *suffix);
int text_compare(struct text a, struct text b);

/* These two ignore ASCII case. `words` is a comma-separated list. */
bool text_equal_caseless(struct text a, struct text b);
bool text_is_one_of(struct text text, const char *words);

/* What the pattern's one star stands for in the text, ignoring ASCII case; empty if they differ. */
struct text text_starred(struct text pattern, struct text text);

/* Takes the next item off a list, and is false once there are none. "" has one empty item. */
bool text_next_item(struct text *list, char separator, struct text *item);

/* A NUL-terminated copy for the caller to free. */
char *text_copy(struct text text);

#endif
