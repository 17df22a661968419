#include "input/spelling.h"

#include "base/digits.h"
#include "base/unicode.h"

#include <stdlib.h>

enum { LONGEST_EXPONENT = 9, LONGEST_WHOLE_NUMBER = 40 };

/* A number as it is written. Its value is digits first to last of whole and fraction together,
 * times ten to the power of `scale`; zero has no such digits. */
struct decimal {
    bool negative, has_mark, has_exponent;
    struct text whole, fraction;
    size_t first, last;
    long scale;
};

static bool take_byte(struct text *text, const char *choices)
{
    bool found = text->length && text->data[0] && strchr(choices, text->data[0]);
    *text = text_after(*text, found);
    return found;
}

static struct text take_digits(struct text *text)
{
    struct text digits = {text->data, 0};
    while (digits.length < text->length && is_digit(digits.data[digits.length]))
        digits.length++;
    *text = text_after(*text, digits.length);
    return digits;
}

static bool take_sign(struct text *text)
{
    return !take_byte(text, "+") && take_byte(text, "-");
}

static char digit_at(const struct decimal *decimal, size_t i)
{
    size_t split = decimal->whole.length;
    return *(i < split ? decimal->whole.data + i : decimal->fraction.data + (i - split));
}

static bool read_decimal(struct text text, struct decimal *decimal)
{
    *decimal = (struct decimal){.negative = take_sign(&text)};
    decimal->whole = take_digits(&text);
    decimal->has_mark = take_byte(&text, ".");
    decimal->fraction = take_digits(&text);
    size_t digits = decimal->whole.length + decimal->fraction.length;
    if ((decimal->has_exponent = take_byte(&text, "eE"))) {
        int sign = take_sign(&text) ? -1 : 1;
        struct text exponent = take_digits(&text);
        if (!exponent.length || exponent.length > LONGEST_EXPONENT)
            return false;
        for (size_t i = 0; i < exponent.length; i++)
            decimal->scale = 10 * decimal->scale + sign * (exponent.data[i] - '0');
    }
    decimal->last = digits;
    while (decimal->last && digit_at(decimal, decimal->last - 1) == '0')
        decimal->last--;
    while (decimal->first < decimal->last && digit_at(decimal, decimal->first) == '0')
        decimal->first++;
    decimal->scale += (long)decimal->whole.length - (long)decimal->last;
    if (!decimal->last)
        decimal->scale = decimal->negative = false;
    return digits && !text.length;
}

static void add_significand(struct buffer *buffer, const struct decimal *decimal)
{
    if (decimal->negative)
        buffer_add_byte(buffer, '-');
    if (!decimal->last)
        buffer_add_byte(buffer, '0');
    for (size_t i = decimal->first; i < decimal->last; i++)
        buffer_add_byte(buffer, digit_at(decimal, i));
}

struct text truth_as_number(struct text label)
{
    return text_equal_caseless(label, text_of("true"))    ? text_of("1")
           : text_equal_caseless(label, text_of("false")) ? text_of("0")
                                                          : label;
}

/* A number's key is itself a number, so no word can have it. */
static void add_careful_key(struct buffer *key, struct text label)
{
    struct decimal decimal;
    if (!read_decimal(truth_as_number(label), &decimal)) {
        buffer_add(key, label);
        return;
    }
    add_significand(key, &decimal);
    if (decimal.scale) {
        buffer_add_string(key, decimal.scale < 0 ? "e-" : "e");
        buffer_add_whole(key, (uint64_t)labs(decimal.scale));
    }
}

void buffer_add_class_key(struct buffer *key, struct text label, enum label_match match)
{
    struct buffer folded = {0};
    if (match == MATCH_LOOSE && buffer_add_folded(&folded, label)) {
        label = buffer_text(&folded);
        label.length -= label.length > 1 && text_ends_with(label, ".");
    }
    if (match == MATCH_EXACT)
        buffer_add(key, label);
    else
        add_careful_key(key, label);
    buffer_free(&folded);
}

void buffer_add_class_name(struct buffer *name, struct text label, enum label_match match)
{
    struct decimal decimal;
    if (match == MATCH_EXACT || !read_decimal(label, &decimal) ||
        !(decimal.has_mark || decimal.has_exponent) || decimal.scale < 0 ||
        decimal.scale > LONGEST_WHOLE_NUMBER) {
        buffer_add(name, label);
        return;
    }
    add_significand(name, &decimal);
    buffer_repeat(name, '0', (size_t)decimal.scale);
}

enum label_kind label_kind(struct text label)
{
    struct decimal decimal;
    if (!read_decimal(truth_as_number(label), &decimal))
        return A_WORD;
    return decimal.scale < 0 ? A_FRACTION : A_WHOLE_NUMBER;
}

static size_t padding_zeros(struct text whole)
{
    size_t count = 0;
    while (count + 1 < whole.length && whole.data[count] == '0')
        count++;
    return count;
}

bool look_like_codes(struct text a, struct text b)
{
    struct decimal x, y;
    if (!read_decimal(a, &x) || !read_decimal(b, &y))
        return false;
    if (x.has_exponent || y.has_exponent) /* such as the hexadecimal 10E4 and 1E5 */
        return x.has_exponent && y.has_exponent && !x.has_mark && !y.has_mark &&
               !text_equal_caseless(a, b);
    return padding_zeros(x.whole) != padding_zeros(y.whole) ||
           (x.scale < 0 && x.fraction.length != y.fraction.length);
}

/* Negative, then positive. False and true count as 0 and 1. */
static const char *const pairs[][2] = {
    {"0", "1"},
    {"-1", "1"},
    {"f", "t"},
    {"no", "yes"},
    {"n", "y"},
    {"neg", "pos"},
    {"negative", "positive"},
};

static bool means(struct text label, const char *word)
{
    struct buffer key = {0};
    buffer_add_class_key(&key, label, MATCH_LOOSE);
    bool same = text_equal(buffer_text(&key), text_of(word));
    buffer_free(&key);
    return same;
}

int evident_side(struct text label)
{
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        for (int side = 0; side < 2; side++)
            if (means(label, pairs[i][side]))
                return side;
    return -1;
}

bool is_evident_pair(struct text negative, struct text positive)
{
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (means(negative, pairs[i][0]) && means(positive, pairs[i][1]))
            return true;
    return false;
}

const char *evident_opposite(struct text label)
{
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        for (int side = 0; side < 2; side++)
            if (means(label, pairs[i][side]))
                return pairs[i][!side];
    return NULL;
}
