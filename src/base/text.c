#include "base/text.h"

#include "base/memory.h"

bool text_starts_with(struct text text, const char *prefix)
{
    struct text wanted = text_of(prefix);
    return text.length >= wanted.length &&
           text_equal((struct text){text.data, wanted.length}, wanted);
}

bool text_ends_with(struct text text, const char *suffix)
{
    struct text wanted = text_of(suffix);
    return text.length >= wanted.length &&
           text_equal(text_after(text, text.length - wanted.length), wanted);
}

int text_compare(struct text a, struct text b)
{
    size_t shared = MINIMUM(a.length, b.length);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool text_equal_caseless(struct text a, struct text b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (lower_case(a.data[i]) != lower_case(b.data[i]))
            return false;
    return true;
}

bool text_is_one_of(struct text text, const char *words)
{
    struct text list = text_of(words), word;
    while (text_next_item(&list, ',', &word))
        if (text_equal_caseless(text, text_trim(word)))
            return true;
    return false;
}

struct text text_starred(struct text pattern, struct text text)
{
    struct text prefix = {0}, suffix = pattern;
    text_next_item(&suffix, '*', &prefix);
    if (text.length <= prefix.length + suffix.length ||
        !text_equal_caseless((struct text){text.data, prefix.length}, prefix) ||
        !text_equal_caseless(text_after(text, text.length - suffix.length), suffix))
        return text_of("");
    return (struct text){text.data + prefix.length, text.length - prefix.length - suffix.length};
}

bool text_next_item(struct text *list, char separator, struct text *item)
{
    if (!list->data)
        return false;
    const char *end = memchr(list->data, separator, list->length);
    *item = end ? text_between(list->data, end) : *list;
    *list = end ? text_after(*list, item->length + 1) : (struct text){0};
    return true;
}

char *text_copy(struct text text)
{
    char *copy = allocate(text.length + 1, 1);
    if (text.length)
        memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return copy;
}
