#include "base/digits.h"

#include "draw.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void expect_text(struct buffer *buffer, const char *expected)
{
    assert_string_equal(buffer_string(buffer), expected);
    buffer_free(buffer);
}

static void check_digits(double number, int digits)
{
    char expected[40];
    struct buffer buffer = {0};
    snprintf(expected, sizeof expected, "%.*g", digits, number);
    buffer_add_number(&buffer, number, digits);
    expect_text(&buffer, isnan(number) ? "nan" : number == 0 ? "0" : expected);
}

static void check_exact(double number)
{
    char expected[40];
    struct buffer buffer = {0};
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(expected, sizeof expected, "%.*g", digits, number);
        if (strtod(expected, NULL) == number)
            break;
    }
    buffer_add_exact(&buffer, number);
    expect_text(&buffer, isnan(number) ? "nan" : number == 0 ? "0" : expected);
}

static void check_every_precision(double number)
{
    for (int digits = 1; digits <= 17; digits++)
        check_digits(number, digits);
    check_exact(number);
}

static void check_neighbourhood(double number)
{
    check_every_precision(nextafter(number, 0));
    check_every_precision(number);
    check_every_precision(nextafter(number, INFINITY));
}

TEST(random_numbers_match_printf)
{
    for (int i = 0; i < 8000; i++) {
        check_every_precision(draw_double());
        check_every_precision((draw_fraction() - 0.5) * pow(10, draw_below(28) - 8));
    }
}

TEST(ties_match_printf)
{
    for (int i = 0; i < 3000; i++) {
        check_neighbourhood(ldexp((double)(draw_bits() >> draw_below(64)), -draw_below(30)));
        check_every_precision((draw_below(2000) * 10 + 5) * pow(10, draw_below(20) - 10));
    }
}

TEST(powers_and_limits_match_printf)
{
    for (int exponent = -323; exponent <= 308; exponent++)
        check_neighbourhood(pow(10, exponent));
    for (int exponent = -1074; exponent <= 1023; exponent++)
        check_every_precision(ldexp(1, exponent));
    const double limits[] = {0.0, -0.0, NAN, -NAN, INFINITY, -INFINITY, DBL_MAX, 9.5, 999999.5};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        check_every_precision(limits[i]);
}

static void check_whole(uint64_t number)
{
    char expected[40];
    struct buffer buffer = {0};
    snprintf(expected, sizeof expected, "%" PRIu64, number);
    buffer_add_whole(&buffer, number);
    expect_text(&buffer, expected);
}

TEST(whole_numbers_match_printf)
{
    for (int i = 0; i < 50000; i++)
        check_whole(draw_bits() >> draw_below(64));
    for (uint64_t i = 0, power = 1; i < 20; i++, power *= 10) {
        check_whole(power - 1);
        check_whole(power);
    }
    check_whole(UINT64_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_numbers_match_printf),
        cmocka_unit_test(ties_match_printf),
        cmocka_unit_test(powers_and_limits_match_printf),
        cmocka_unit_test(whole_numbers_match_printf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
