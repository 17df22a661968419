#include "base/digits.h"

#include "base/cpu.h"
#include "base/powers.h"

#include <math.h>
#include <stdlib.h>

/* The longest number, and the bytes that writing it may overwrite. */
enum { ROOM = 32 };

/* A positive number as `digits` significant digits, the first of which stands for 10^exponent. */
struct rounded {
    uint64_t significand;
    int digits, exponent;
};

/* Eight characters for a number below 10^8: halves, quarters, then digits, all lanes at once. */
static void write_eight(char *out, uint64_t number)
{
    uint64_t fours = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = (fours * 5243 >> 19) & 0x0000007f0000007f;
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
    uint64_t characters = tens | (twos - tens * 10) << 8 | 0x3030303030303030;
    memcpy(out, &characters, sizeof characters);
}

/* Writes a number as `count` digits. Up to seven bytes after them are overwritten. */
static char *write_digits(char *out, uint64_t number, int count)
{
    static const uint32_t padding[] = {1, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
    if (count <= 8) {
        write_eight(out, number * padding[count]);
    } else {
        write_digits(out, number / 100000000, count - 8);
        write_eight(out + count - 8, number % 100000000);
    }
    return out + count;
}

static char *write_whole(char *out, uint64_t number)
{
    int count = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        count++;
    return write_digits(out, number, count);
}

void buffer_add_whole(struct buffer *buffer, uint64_t number)
{
    buffer->length = (size_t)(write_whole(buffer_room(buffer, ROOM), number) - buffer->data);
}

/* 10^exponent, for an exponent from 0 to 18. */
static uint64_t whole_power(const struct power *powers, int exponent)
{
    return powers[exponent].high >> (62 - binary_exponent(exponent));
}

/* False for a number that is not ordinary, or too near halfway between two roundings to tell. */
static bool round_to_digits(double number, int digits, struct rounded *rounded)
{
    if (!(fabs(number) > 1e-260 && fabs(number) < 1e260))
        return false;
    const struct power *powers = powers_of_ten();
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    uint64_t mantissa = bits << 11 | UINT64_C(1) << 63;
    int binary = (int)(bits >> 52 & 0x7ff) - 1023;

    /* The binary exponent times log10(2) gives the decimal one, or one less. */
    int exponent = binary * 78913 >> 18;
    struct power next = powers[exponent + 1];
    exponent += (binary == binary_exponent(exponent + 1)) &
                ((uint128)mantissa << 63 >= ((uint128)next.high << 64 | next.low));

    int scale = digits - 1 - exponent;
    int fraction_bits = 125 - binary - binary_exponent(scale);
    uint128 scaled = times_power(mantissa, powers[scale]) + ((uint128)1 << (fraction_bits - 1));
    uint64_t significand = (uint64_t)((scaled + 3) >> fraction_bits);
    if (UNLIKELY(significand != (uint64_t)((scaled - 1) >> fraction_bits))) {
        /* With a small power the product is exact, so this is a true tie: round to even. */
        if (scale < 0 || scale > 26 || scaled << (128 - fraction_bits) != 0)
            return false;
        significand &= ~UINT64_C(1);
    }
    bool carried = significand == whole_power(powers, digits);
    *rounded =
        (struct rounded){carried ? significand / 10 : significand, digits, exponent + carried};
    return true;
}

/* Writes the digits with a point after `whole` of them, less any zeros that end the fraction. */
static char *write_with_point(char *out, struct rounded rounded, int whole)
{
    char *end;
    if (whole <= 0) {
        memcpy(out, "0.000", sizeof "0.000");
        end = write_digits(out + 2 - whole, rounded.significand, rounded.digits);
    } else {
        end = write_digits(out + 1, rounded.significand, rounded.digits);
        for (int i = 0; i < whole; i++)
            out[i] = out[i + 1];
        out[whole] = '.';
    }
    while (end[-1] == '0')
        end--;
    return end - (end[-1] == '.');
}

static void add_rounded(struct buffer *buffer, bool negative, struct rounded rounded)
{
    char *out = buffer_room(buffer, ROOM);
    *out = '-';
    out += negative;
    if (rounded.exponent >= -4 && rounded.exponent < rounded.digits) {
        out = write_with_point(out, rounded, rounded.exponent + 1);
    } else {
        int size = abs(rounded.exponent);
        out = write_with_point(out, rounded, 1);
        *out++ = 'e';
        *out++ = rounded.exponent < 0 ? '-' : '+';
        out = write_digits(out, (uint64_t)size, size < 100 ? 2 : 3);
    }
    buffer->length = (size_t)(out - buffer->data);
}

void buffer_add_number(struct buffer *buffer, double number, int digits)
{
    struct rounded rounded;
    if (round_to_digits(number, digits, &rounded))
        add_rounded(buffer, number < 0, rounded);
    else if (number == 0)
        buffer_add_byte(buffer, '0');
    else if (isnan(number))
        buffer_add_string(buffer, "nan");
    else
        buffer_printf(buffer, "%.*g", digits, number);
}

/* Adds the number only if that many digits read back as the same double. */
static bool add_if_exact(struct buffer *buffer, double number, int digits)
{
    struct rounded rounded;
    double read_back;
    if (round_to_digits(number, digits, &rounded) &&
        decimal_to_double(rounded.significand, rounded.exponent + 1 - digits, number < 0,
                          &read_back)) {
        if (read_back == number)
            add_rounded(buffer, number < 0, rounded);
        return read_back == number;
    }
    size_t start = buffer->length;
    buffer_add_number(buffer, number, digits);
    if (strtod(buffer_string(buffer) + start, NULL) == number)
        return true;
    buffer->length = start;
    return false;
}

void buffer_add_exact(struct buffer *buffer, double number)
{
    if (!add_if_exact(buffer, number, 15) && !add_if_exact(buffer, number, 16))
        buffer_add_number(buffer, number, 17);
}
