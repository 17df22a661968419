#include "input/number.h"

#include "base/buffer.h"
#include "base/powers.h"
#include "input/number_avx2.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* A number taken apart. Its value is the digits of both parts, as one integer, times 10^exponent.
 */
struct numeral {
    bool negative;
    struct text whole, fraction;
    int64_t exponent;
};

/* The most digits that always fit in 64 bits. */
enum { SIGNIFICAND_DIGITS = 19 };

static const char *read_sign(const char *at, const char *end, bool *negative)
{
    *negative = at < end && *at == '-';
    return at + (*negative | (at < end && *at == '+'));
}

/* Appends a run of digits to `value`, which wraps round if there are too many. */
ALWAYS_INLINE const char *read_digits(const char *at, const char *end, uint64_t *value)
{
    for (uint64_t eight; end - at >= 8; at += 8) {
        memcpy(&eight, at, sizeof eight);
        eight ^= EACH_BYTE('0');
        if ((eight | (eight + EACH_BYTE(0x7f - 9))) & EACH_BYTE(0x80))
            break;
        eight = (eight * 10 + (eight >> 8)) & 0x00ff00ff00ff00ff;
        eight = (eight * 100 + (eight >> 16)) & 0x0000ffff0000ffff;
        *value = *value * 100000000 + (uint32_t)(eight * 10000 + (eight >> 32));
    }
    for (; at < end && is_digit(*at); at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
}

static bool read_exponent(const char *at, const char *end, int64_t *exponent)
{
    const int64_t beyond_any_text = INT64_C(1) << 56;
    bool negative;
    if (*at != 'e' && *at != 'E')
        return false;
    const char *first = read_sign(at + 1, end, &negative);
    int64_t size = 0;
    for (at = first; at < end && is_digit(*at); at++)
        size = MINIMUM(size * 10 + (*at - '0'), beyond_any_text);
    *exponent += negative ? -size : size;
    return at > first && at == end;
}

static bool convert_with_libc(const struct numeral *parts, double *number)
{
    struct buffer copy = {0};
    buffer_add_byte(&copy, parts->negative ? '-' : '+');
    buffer_add(&copy, parts->whole);
    buffer_add(&copy, parts->fraction);
    buffer_printf(&copy, "e%" PRId64, parts->exponent);
    *number = strtod(buffer_string(&copy), NULL);
    buffer_free(&copy);
    return isfinite(*number);
}

/* Appends as many significant digits as there is room for, and returns how many are left. */
static size_t take_leading(struct text digits, size_t *room, uint64_t *value)
{
    while (!*value && digits.length && digits.data[0] == '0')
        digits = text_after(digits, 1);
    size_t taken = MINIMUM(digits.length, *room);
    read_digits(digits.data, digits.data + taken, value);
    *room -= taken;
    return digits.length - taken;
}

/* The leading digits settle the matter if adding one to the last of them changes nothing. */
static bool convert_long(const struct numeral *parts, double *number)
{
    uint64_t leading = 0;
    size_t room = SIGNIFICAND_DIGITS;
    size_t dropped = take_leading(parts->whole, &room, &leading);
    dropped += take_leading(parts->fraction, &room, &leading);
    int64_t exponent = parts->exponent + (int64_t)dropped;
    double above;
    return decimal_to_double(leading, exponent, parts->negative, number) &&
           decimal_to_double(leading + (dropped > 0), exponent, parts->negative, &above) &&
           *number == above;
}

bool parse_number(struct text text, char mark, double *number)
{
    if (!text.length)
        return false;
    struct numeral parts = {.fraction = {"", 0}};
    uint64_t significand = 0;
    const char *end = text.data + text.length;
    const char *first = read_sign(text.data, end, &parts.negative);
    const char *at = read_digits(first, end, &significand);
    parts.whole = text_between(first, at);
    if (at < end && *at == mark) {
        first = at + 1;
        at = read_digits(first, end, &significand);
        parts.fraction = text_between(first, at);
        parts.exponent = first - at;
    }
    size_t digits = parts.whole.length + parts.fraction.length;
    if (!digits || (at < end && !read_exponent(at, end, &parts.exponent)))
        return false;
    bool settled = digits <= SIGNIFICAND_DIGITS
                       ? decimal_to_double(significand, parts.exponent, parts.negative, number)
                       : convert_long(&parts, number);
    return settled || convert_with_libc(&parts, number);
}

/* 1 if the field is not a number. */
static size_t parse_field(const char *data, uint32_t start, uint32_t end, char mark, double *number)
{
    if (parse_number(text_between(data + start, data + end), mark, number))
        return 0;
    *number = NAN;
    return 1;
}

size_t parse_numbers(const char *data, const uint32_t *starts, const uint32_t *ends, size_t count,
                     char mark, double *numbers)
{
    size_t done = 0, failures = 0;
#ifdef WITH_AVX2
    while (count - done >= NUMBER_GROUP && can_parse_common_numbers()) {
        size_t batch = MINIMUM((count - done) / NUMBER_GROUP * NUMBER_GROUP, NUMBER_BATCH);
        uint64_t left =
            parse_common_numbers(data, starts + done, ends + done, batch, mark, numbers + done);
        for (; left; left &= left - 1) {
            size_t i = done + (size_t)__builtin_ctzll(left);
            failures += parse_field(data, starts[i], ends[i], mark, &numbers[i]);
        }
        done += batch;
    }
#endif
    for (size_t i = done; i < count; i++)
        failures += parse_field(data, starts[i], ends[i], mark, &numbers[i]);
    return failures;
}
