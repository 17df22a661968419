/* Classes have keys of their own, which are free to change. These are not: a row's part under
 * --hash follows from them. */
#include "partition/keys.h"

#include "base/cpu.h"
#include "base/hash.h"
#include "base/unicode.h"

enum { MAX_EXPONENT_DIGITS = 9 };

struct decimal {
    struct text whole, fraction;
    int64_t exponent;
    bool negative;
};

ALWAYS_INLINE struct text take_digits(struct text *rest)
{
    size_t count = 0;
    while (count < rest->length && is_digit(rest->data[count]))
        count++;
    *rest = text_after(*rest, count);
    return (struct text){rest->data - count, count};
}

ALWAYS_INLINE char take_either(struct text *rest, char a, char b)
{
    if (!rest->length || (rest->data[0] != a && rest->data[0] != b))
        return 0;
    *rest = text_after(*rest, 1);
    return rest->data[-1];
}

ALWAYS_INLINE bool parse_decimal(struct text rest, bool decimal_comma, struct decimal *number)
{
    number->negative = take_either(&rest, '-', '+') == '-';
    number->whole = take_digits(&rest);
    take_either(&rest, '.', decimal_comma ? ',' : '.');
    number->fraction = take_digits(&rest);
    number->exponent = 0;
    if (take_either(&rest, 'e', 'E')) {
        int sign = take_either(&rest, '-', '+') == '-' ? -1 : 1;
        struct text digits = take_digits(&rest);
        if (!digits.length || digits.length > MAX_EXPONENT_DIGITS)
            return false;
        for (size_t i = 0; i < digits.length; i++)
            number->exponent = number->exponent * 10 + sign * (digits.data[i] - '0');
    }
    return !rest.length && number->whole.length + number->fraction.length;
}

/* The significant digits are hashed, with the sign and the power of ten as the seed. */
ALWAYS_INLINE uint64_t hash_decimal(struct decimal number, struct buffer *spare)
{
    struct text digits = number.whole;
    if (number.fraction.length) {
        spare->length = 0;
        buffer_add(spare, number.whole);
        buffer_add(spare, number.fraction);
        digits = buffer_text(spare);
    }
    int64_t power = number.exponent - (int64_t)number.fraction.length;
    while (digits.length && digits.data[0] == '0')
        digits = text_after(digits, 1);
    for (; digits.length && digits.data[digits.length - 1] == '0'; digits.length--)
        power++;
    uint64_t seed = digits.length ? (uint64_t)power * 4 + 2 * number.negative + 1 : 1;
    return XXH3_64bits_withSeed(digits.data, digits.length, seed);
}

/* Bytes that are not UTF-8 stay as they are. */
static struct text normal_form(struct text key, enum label_match match, struct buffer *buffer)
{
    buffer->length = 0;
    bool valid =
        match == MATCH_LOOSE ? buffer_add_folded(buffer, key) : buffer_add_composed(buffer, key);
    return valid ? buffer_text(buffer) : key;
}

ALWAYS_INLINE uint64_t hash_normal_key(struct text key, enum label_match match, bool decimal_comma,
                                       struct buffer *spare)
{
    if (match != MATCH_EXACT) {
        struct decimal number;
        if (parse_decimal(key, decimal_comma, &number))
            return hash_decimal(number, spare);
        if ((key.length == 4 || key.length == 5) && text_is_one_of(key, "true,false"))
            return hash_decimal((struct decimal){.whole = {key.length == 4 ? "1" : "0", 1}}, spare);
    }
    return XXH3_64bits(key.data, key.length);
}

uint64_t hash_key(struct text key, enum label_match match, bool decimal_comma,
                  struct key_room *room)
{
    if (match == MATCH_LOOSE || !is_ascii(key))
        key = normal_form(key, match, &room->normal);
    return hash_normal_key(key, match, decimal_comma, &room->digits);
}

void key_room_free(struct key_room *room)
{
    buffer_free(&room->normal);
    buffer_free(&room->digits);
}

void batch_keys(struct batch *batch, size_t column, enum label_match match, uint64_t *hashes,
                bool *skipped)
{
    struct key_room room = {0};
    for (size_t row = 0; row < batch->count; row++) {
        struct text key = batch_value(batch, row, column);
        leave_out_if_missing(batch, row, column, key, skipped);
        hashes[row] = hash_key(key, match, batch->layout->dialect.decimal_comma, &room);
    }
    key_room_free(&room);
}
