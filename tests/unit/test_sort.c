#include "base/memory.h"
#include "base/sort.h"

#include "draw.h"

#include <math.h>
#include <stdlib.h>

enum shape { ANY, SATURATED, FEW, EQUAL, OUTLIERS, RISING, FALLING, PAIRS, SCALES, SHAPES };

static uint64_t draw_key(enum shape shape, size_t position)
{
    switch (shape) {
    case SATURATED:
        return key_of_number(1 / (1 + exp(100 * draw_fraction() - 60)));
    case FEW:
        return key_of_number(draw_below(7) / 7.0);
    case EQUAL:
        return UINT64_MAX;
    case OUTLIERS:
        return position % 50000 == 7 ? draw_bits() : 1000 + (uint64_t)draw_below(3);
    case RISING:
        return position / 3;
    case FALLING:
        return ~position;
    case PAIRS:
        return (uint64_t)draw_below(300) << 32 | (uint64_t)draw_below(300);
    case SCALES:
        return draw_bits() >> draw_below(64);
    default:
        return draw_bits();
    }
}

static int compare_keyed(const void *left, const void *right)
{
    const struct keyed *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void check(size_t count, enum shape key_shape, enum shape payload_shape, unsigned jobs)
{
    struct keyed *items = allocate(count, sizeof *items);
    uint64_t *keys = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = items[i].key = draw_key(key_shape, i);
        items[i].index = draw_key(payload_shape, i);
    }
    struct keyed *expected = duplicate(items, count, sizeof *items);
    qsort(expected, count, sizeof *expected, compare_keyed);
    sort_keys(keys, count, jobs);
    sort_keyed(items, count, jobs);
    for (size_t i = 0; i < count; i++)
        if (keys[i] != expected[i].key || compare_keyed(&items[i], &expected[i]) != 0)
            fail_msg("item %zu of %zu, shapes %d and %d", i, count, key_shape, payload_shape);
    free(expected);
    free(keys);
    free(items);
}

TEST(small_arrays_match_qsort)
{
    sort_keys(NULL, 0, 1);
    sort_keyed(NULL, 0, 1);
    for (size_t count = 0; count < 3000; count += 1 + count / 30 * 10)
        for (enum shape keys = ANY; keys < SHAPES; keys++)
            for (enum shape payloads = ANY; payloads < SHAPES; payloads++)
                check(count, keys, payloads, 2);
}

TEST(large_arrays_match_qsort)
{
    for (enum shape keys = ANY; keys < SHAPES; keys++) {
        check(70000, keys, FEW, 1);
        check(270000 + (size_t)draw_below(1000), keys, keys % 2 ? SCALES : ANY, 1 + keys % 4);
    }
}

TEST(keys_order_as_numbers_do)
{
    assert_true(key_of_number(-0.0) == key_of_number(0.0));
    for (int i = 0; i < 10000; i++) {
        double a = draw_double(), b = draw_double();
        if (isnan(a) || isnan(b))
            continue;
        assert_int_equal(key_of_number(a) < key_of_number(b), a < b);
        assert_true(number_of_key(key_of_number(a)) == a);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_arrays_match_qsort),
        cmocka_unit_test(large_arrays_match_qsort),
        cmocka_unit_test(keys_order_as_numbers_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
