#include "base/base64.h"
#include "partial/packing.h"
#include "summary/histogram.h"

#include <float.h>
#include <stdlib.h>

#include "draw.h"

enum { VALUES = 600 };

TEST(base64_is_that_of_rfc_4648)
{
    static const char *const codes[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                        "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t length = 0; length < COUNT_OF(codes); length++) {
        struct buffer code = {0}, bytes = {0};
        buffer_add_base64(&code, (struct text){"foobar", length});
        assert_string_equal(buffer_string(&code), codes[length]);
        assert_true(buffer_add_unbase64(&bytes, buffer_text(&code)));
        assert_true(text_equal(buffer_text(&bytes), (struct text){"foobar", length}));
        buffer_free(&code);
        buffer_free(&bytes);
    }
}

TEST(other_text_is_not_base64)
{
    static const char *const faults[] = {"Zg", "Z===", "Zg==Zg==", "Zm9\xff", "Zm 9Zm9v"};
    struct buffer bytes = {0};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_false(buffer_add_unbase64(&bytes, text_of(faults[i])));
    buffer_free(&bytes);
}

TEST(packed_numbers_keep_every_bit)
{
    double numbers[VALUES] = {0, -0.0, 1, 247, 248, -1, 0.5, INFINITY, NAN, DBL_TRUE_MIN};
    double back[9 * VALUES];
    for (size_t i = 10; i < VALUES; i++)
        numbers[i] = i % 2 ? draw_double() : (float)draw_fraction();
    struct buffer bytes = {0};
    buffer_add_packed(&bytes, numbers, VALUES);
    assert_memory_equal(bytes.data, "\x00\x01\x80\x09\xff\x02\x40\x6f", 8);
    assert_int_equal(unpack_numbers(&bytes, back), VALUES);
    assert_memory_equal(back, numbers, sizeof numbers);
    bytes.length--;
    assert_int_equal(unpack_numbers(&bytes, back), SIZE_MAX);
    buffer_free(&bytes);
}

/* Values of every size, or crowded around one of the places where the bins' scale changes. */
static void draw_values(double *values)
{
    static const double centres[] = {0, 0.5, 1, 0.75, -1, DBL_MAX / 2};
    double centre = centres[draw_below(COUNT_OF(centres))];
    int kind = draw_below(3), scale = -draw_below(56);
    for (size_t i = 0; i < VALUES; i++) {
        double offset = ldexp(draw_fraction() - 0.5, kind == 1 ? scale : -draw_below(56));
        values[i] = kind ? centre + offset * fmax(centre, 1) : draw_double();
        values[i] = isfinite(values[i]) ? values[i] : -DBL_MAX;
    }
}

static struct histogram histogram_of(const double *values, size_t count, uint32_t limit)
{
    struct histogram histogram = {.limit = limit};
    histogram_observe(&histogram, (struct observations){values, .count = count, .stride = 1});
    histogram_settle(&histogram);
    return histogram;
}

TEST(each_bin_holds_the_values_between_its_edges)
{
    for (int round = 0; round < 300; round++) {
        double values[VALUES], total = 0;
        draw_values(values);
        struct histogram histogram = histogram_of(values, VALUES, 2 + (uint32_t)draw_below(VALUES));
        assert_in_range(histogram.count, 1, histogram.limit);
        for (size_t i = 0; i < histogram.count; i++) {
            struct band band = histogram_band(&histogram, i);
            double next =
                i + 1 < histogram.count ? histogram_band(&histogram, i + 1).low : INFINITY;
            double high = band_high(band), within = 0;
            for (size_t j = 0; j < VALUES; j++)
                within += values[j] >= band.low && values[j] < next && values[j] <= high;
            assert_true(within == band.weights[0]);
            total += within;
        }
        assert_true(total == VALUES);
        free(histogram.bins);
    }
}

TEST(pieces_merge_into_the_histogram_of_the_whole)
{
    for (int round = 0; round < 300; round++) {
        double values[VALUES];
        draw_values(values);
        struct histogram whole = histogram_of(values, VALUES, 2 + (uint32_t)draw_below(200));
        struct histogram merged = {.limit = whole.limit};
        for (size_t left = VALUES; left;) {
            size_t count = 1 + (size_t)draw_below((int)left);
            left -= count;
            struct histogram piece = histogram_of(values + left, count, whole.limit);
            for (size_t i = 0; i < piece.count; i++)
                histogram_add(&merged, histogram_band(&piece, i));
            free(piece.bins);
        }
        histogram_settle(&merged);
        assert_int_equal(merged.count, whole.count);
        assert_memory_equal(merged.bins, whole.bins, whole.count * sizeof *whole.bins);
        free(merged.bins);
        free(whole.bins);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(base64_is_that_of_rfc_4648),
        cmocka_unit_test(other_text_is_not_base64),
        cmocka_unit_test(packed_numbers_keep_every_bit),
        cmocka_unit_test(each_bin_holds_the_values_between_its_edges),
        cmocka_unit_test(pieces_merge_into_the_histogram_of_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
