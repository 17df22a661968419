#include "base/logarithm.h"

#include "draw.h"

#include <float.h>

static void check(double x)
{
    double wanted = log(x);
    assert_true(fabs(logarithm(x) - wanted) <= 3 * DBL_EPSILON * fabs(wanted));
}

TEST(agrees_with_libm_at_every_scale)
{
    for (int i = 0; i < 200000; i++) {
        double x = fabs(draw_double());
        check(isnormal(x) ? x : 1);
        check(draw_fraction() + DBL_EPSILON);
    }
}

TEST(keeps_its_digits_next_to_one)
{
    for (int bit = 1; bit <= 52; bit++) {
        check(1 - ldexp(1, -bit));
        check(1 + ldexp(1, -bit));
    }
}

TEST(passes_nan_on)
{
    assert_true(isnan(logarithm(NAN)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_libm_at_every_scale),
        cmocka_unit_test(keeps_its_digits_next_to_one),
        cmocka_unit_test(passes_nan_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
