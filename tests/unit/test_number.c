#include "base/buffer.h"
#include "input/number.h"
#include "number_oracle.h"

#include "draw.h"

#include <math.h>
#include <stdlib.h>

enum { FIELDS = 1003 };

static void expect_same(struct text text, double found, double expected)
{
    if (isnan(expected) ? !isnan(found)
                        : found != expected || !signbit(found) != !signbit(expected))
        fail_msg("'%.*s' gave %a, not %a", TEXT_SHOWN(text), found, expected);
}

/* The copy has no padding, so a sanitiser sees any read outside it. */
static double parse_alone(struct text text, char mark)
{
    char *copy = duplicate(text.data, text.length, 1);
    double number;
    bool parsed = parse_number((struct text){copy, text.length}, mark, &number);
    free(copy);
    return parsed ? number : NAN;
}

static void add_drawn(struct buffer *buffer, const char *alphabet, int count)
{
    while (count--)
        buffer_add_byte(buffer, alphabet[draw_below((int)strlen(alphabet))]);
}

/* Fields lie among bytes that could pass for parts of them. */
static void check_batch(void (*add_field)(struct buffer *), char mark)
{
    static const char neighbours[] = "19.,e-+\n";
    uint32_t starts[FIELDS], ends[FIELDS];
    double numbers[FIELDS];
    struct buffer buffer = {0};
    add_drawn(&buffer, neighbours, NUMBER_PADDING);
    for (size_t i = 0; i < FIELDS; i++) {
        starts[i] = (uint32_t)buffer.length;
        add_field(&buffer);
        ends[i] = (uint32_t)buffer.length;
        add_drawn(&buffer, neighbours, i + 1 < FIELDS ? draw_below(3) : NUMBER_PADDING);
    }
    char *data = duplicate(buffer.data, buffer.length, 1);
    for (size_t i = 0; mark == ',' && i < buffer.length; i++)
        if (data[i] == '.' || data[i] == ',')
            data[i] ^= '.' ^ ',';

    size_t failures = parse_numbers(data, starts, ends, FIELDS, mark, numbers), refused = 0;
    for (size_t i = 0; i < FIELDS; i++) {
        struct text text = text_between(data + starts[i], data + ends[i]);
        double expected = expected_number(text, mark);
        expect_same(text, numbers[i], expected);
        expect_same(text, parse_alone(text, mark), expected);
        refused += isnan(expected) != 0;
    }
    assert_int_equal(failures, refused);
    free(data);
    buffer_free(&buffer);
}

static void check(void (*add_field)(struct buffer *), int batches)
{
    for (int i = 0; i < batches; i++)
        check_batch(add_field, i % 2 ? ',' : '.');
}

static void add_printed(struct buffer *buffer)
{
    double number = (draw_fraction() - 0.5) * pow(10, draw_below(30) - 15);
    if (draw_below(2))
        buffer_printf(buffer, "%.*f", draw_below(24), number);
    else
        buffer_printf(buffer, "%.*g", 15 + draw_below(5), number);
}

static void add_any_double(struct buffer *buffer)
{
    buffer_printf(buffer, "%.*e", draw_below(22), draw_double());
}

static void add_any_shape(struct buffer *buffer)
{
    const char *digits = draw_below(3) ? "0123456789" : draw_below(2) ? "00000001" : "9";
    add_drawn(buffer, "+-", draw_below(2));
    add_drawn(buffer, digits, draw_below(draw_below(4) ? 6 : 36));
    add_drawn(buffer, ".", draw_below(2));
    add_drawn(buffer, digits, draw_below(draw_below(4) ? 18 : 36));
    if (draw_below(2)) {
        add_drawn(buffer, "eE", 1);
        add_drawn(buffer, "+-", draw_below(2));
        add_drawn(buffer, "0123456789", draw_below(4));
    }
}

static void add_damaged(struct buffer *buffer)
{
    size_t start = buffer->length;
    add_any_shape(buffer);
    if (buffer->length > start)
        buffer->data[start + draw_bits() % (buffer->length - start)] = (char)draw_bits();
}

static void add_junk(struct buffer *buffer)
{
    add_drawn(buffer, "0123..,eE+-- /:", draw_below(8));
}

/* Exactly or nearly halfway between two doubles, where long double is wide enough to say so. */
static void add_halfway(struct buffer *buffer)
{
    double below = draw_below(8) ? ldexp(1 + draw_fraction(), draw_below(120) - 50) : draw_double();
    long double halfway = ((long double)below + nextafter(below, INFINITY)) / 2;
    buffer_printf(buffer, "%.*Lg", draw_below(8) ? 16 + draw_below(6) : 800, halfway);
}

static void add_edge(struct buffer *buffer)
{
    static const char edges[] =
        "0 -0 -0.0e-99 0e999999999999999999999 1e999999999999999999999 1e-999999999999999999999 "
        "4.9e-324 2.4703282292062327e-324 2.4703282292062328e-324 2.2250738585072011e-308 "
        "1.7976931348623158e308 1.7976931348623159e308 9007199254740993 9007199254740995 1e23 "
        "9999999999999999999 18446744073709551616 9999999999999999999e280 1e-280 1e-281 "
        "inf nan -infinity 0x10 1_000 . - e5 .e5 5.e5 1e 1e+";
    struct text list = text_of(edges), edge;
    for (int skipped = draw_below(32); skipped >= 0; skipped--)
        assert_true(text_next_item(&list, ' ', &edge));
    buffer_add(buffer, edge);
}

static void add_long(struct buffer *buffer)
{
    int zeros = draw_below(3000);
    buffer_add_string(buffer, draw_below(2) ? "0." : "9007199254740993.");
    buffer_repeat(buffer, '0', (size_t)zeros);
    buffer_printf(buffer, "%de%d", draw_below(3), draw_below(2) * zeros);
}

TEST(printed_numbers_match_strtod)
{
    check(add_printed, 150);
    check(add_any_double, 60);
}

TEST(every_shape_matches_strtod)
{
    check(add_any_shape, 200);
}

TEST(junk_is_refused)
{
    check(add_damaged, 100);
    check(add_junk, 100);
}

TEST(hard_cases_match_strtod)
{
    check(add_halfway, 60);
    check(add_edge, 2);
    check(add_long, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printed_numbers_match_strtod),
        cmocka_unit_test(every_shape_matches_strtod),
        cmocka_unit_test(junk_is_refused),
        cmocka_unit_test(hard_cases_match_strtod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
