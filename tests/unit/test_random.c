#include "base/random.h"

#include "draw.h"

#include <stdlib.h>

/* The first values of the reference implementation, from the state 1234567. */
TEST(the_generator_is_splitmix64)
{
    struct random random = {1234567};
    assert_int_equal(random_bits(&random), 6457827717110365317U);
    assert_int_equal(random_bits(&random), 3203168211198807973U);
    assert_int_equal(random_bits(&random), 9817491932198370423U);
}

TEST(large_limits_are_uniform)
{
    /* Without rejection, a third of the values below this limit would come up half the time. */
    struct random random = random_start(1, 0);
    int multiples = 0;
    for (int i = 0; i < 30000; i++)
        multiples += random_below(&random, UINT64_C(3) << 62) % 3 == 0;
    assert_in_range(multiples, 9600, 10400);
}

TEST(every_order_is_equally_likely)
{
    int seen[3][3] = {0};
    for (uint64_t stream = 0; stream < 60000; stream++) {
        struct random random = random_start(1, stream);
        uint32_t *order = random_order(&random, 3);
        assert_int_equal(1 << order[0] | 1 << order[1] | 1 << order[2], 7);
        seen[order[0]][order[1]]++;
        free(order);
    }
    for (int first = 0; first < 3; first++)
        for (int step = 1; step < 3; step++)
            assert_in_range(seen[first][(first + step) % 3], 9600, 10400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(large_limits_are_uniform),
        cmocka_unit_test(every_order_is_equally_likely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
