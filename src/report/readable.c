#include "report/readable.h"

#include "base/digits.h"
#include "report/notation.h"

enum { READABLE_DIGITS = 4 };

size_t before_point(struct text number)
{
    size_t length = 0;
    while (length < number.length && number.data[length] != '.' && number.data[length] != 'e')
        length++;
    return length;
}

/* Four decimals suit shares, but a share short of 1 must not be shown as 1. */
static int digits_for(double size)
{
    int digits = size >= 0.01 && size < 0.1 ? READABLE_DIGITS - 1 : READABLE_DIGITS;
    for (double shortfall = 1 - size; shortfall > 1e-12 && shortfall <= 5.1e-5; digits++)
        shortfall *= 10;
    return digits;
}

/* What it takes to print the number without an exponent. */
static int digits_when_rounded(double size)
{
    int digits = 0;
    for (uint64_t rest = (uint64_t)(size + 0.5); rest; rest /= 10)
        digits++;
    return digits;
}

void add_readable(struct buffer *out, double value, enum grid_kind kind, int digits)
{
    double size = fabs(value);
    int wanted = digits ? digits : READABLE_DIGITS;
    if (kind == GRID_EXACT || is_whole_count(value, kind) || !(size < 1e12) ||
        (size > 0 && size < 1e-4)) {
        add_value(out, value, kind, wanted);
        return;
    }
    size_t start = out->length + (value < 0);
    int significant = digits ? digits : digits_for(size), least = digits_when_rounded(size);
    buffer_add_number(out, value, MAXIMUM(significant, least));
    struct text number = text_after(buffer_text(out), start);
    int whole = (int)before_point(number), tail = (int)number.length - whole;
    int zeros = wanted - (size > 1 ? whole : 0) - (tail ? tail - 1 : 0);
    if (zeros > 0) {
        buffer_repeat(out, '.', !tail);
        buffer_repeat(out, '0', (size_t)zeros);
    }
}

void add_readable_interval(struct buffer *out, double low, double high, enum grid_kind kind,
                           int digits)
{
    buffer_add_byte(out, '[');
    add_readable(out, low, kind, digits);
    buffer_add_string(out, ", ");
    add_readable(out, high, kind, digits);
    buffer_add_byte(out, ']');
}
