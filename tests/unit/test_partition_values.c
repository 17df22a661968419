/* Sizes, times and keys. */
#include "base/memory.h"
#include "partition/keys.h"
#include "partition/size.h"
#include "partition/times.h"

#include "draw.h"

#include <stdio.h>
#include <time.h>

static uint64_t rows_of(const char *spelling, uint64_t rows)
{
    struct size size;
    struct error error;
    assert_true(size_parse(spelling, &size, &error));
    return size_in_rows(size, rows);
}

TEST(sizes_round_up_exactly)
{
    for (unsigned hundredths = 1; hundredths < 100; hundredths++) {
        char fraction[16], percentage[16];
        snprintf(fraction, sizeof fraction, "0.%02u", hundredths);
        snprintf(percentage, sizeof percentage, "%u%%", hundredths);
        assert_int_equal(rows_of(fraction, 100), hundredths);
        assert_int_equal(rows_of(percentage, 100), hundredths);
        assert_int_equal(rows_of(fraction, 101), hundredths + 1);
    }
    assert_int_equal(rows_of(".5", UINT64_MAX), UINT64_C(1) << 63);
    assert_int_equal(rows_of("0.30000000000000004", 10), 4);
    assert_int_equal(rows_of("0.25000000000000000000000000", 8), 2);
    assert_int_equal(rows_of("12.5%", 8), 1);
    assert_int_equal(rows_of("1", 50), 1);
}

TEST(bad_sizes_are_refused)
{
    const char *bad[] = {"",
                         ".",
                         "%",
                         "-1",
                         "1.0",
                         "2.5",
                         "100%",
                         "1e-1",
                         "0,2",
                         "20 ",
                         "20%%",
                         "0.2x",
                         "99999999999999999999"};
    struct error error;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(size_parse(bad[i], &(struct size){0}, &error));
}

static int64_t iso(const char *spelling)
{
    struct instant instant = {0};
    if (!parse_iso_time(text_of(spelling), &instant))
        fail_msg("%s is refused", spelling);
    return instant.microseconds;
}

static int64_t formatted(const char *spelling, const char *format)
{
    struct instant instant = {0};
    return parse_formatted_time(text_of(spelling), format, &instant) ? instant.microseconds : -1;
}

TEST(times_agree_with_the_c_library)
{
    const char *formats[] = {"%Y-%m-%dT%H:%M:%S", "%Y%m%dT%H%M%S", "%Y-%m-%d %H:%M:%S ",
                             "%Y-%jT%H:%M:%S",    "%Y%jT%H%M%S",   "%G-W%V-%uT%H:%M:%S",
                             "%GW%V%uT%H%M%S"};
    for (int i = 0; i < 50000; i++) {
        int minutes = draw_below(24 * 60), sign = draw_below(2) ? 1 : -1;
        time_t local = (time_t)(draw_bits() % 280000000000U) - 30000000000;
        struct tm fields;
        char text[64];
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        size_t length = strftime(text, sizeof text, formats[i % 7], gmtime_r(&local, &fields));
        snprintf(text + length, sizeof text - length, "%c%02d%s%02d", sign > 0 ? '+' : '-',
                 minutes / 60, i % 2 ? ":" : "", minutes % 60);
        assert_int_equal(iso(text), (local - sign * minutes * 60) * 1000000);
    }
}

TEST(short_and_fractional_times)
{
    assert_int_equal(iso("1970-01"), 0);
    assert_int_equal(iso("1970-W02"), iso("1970-01-05"));
    assert_int_equal(iso("1970-01-01T01.5"), iso("1970-01-01 01:30"));
    assert_int_equal(iso("1970-01-01T00:00:01,25Z"), 1250000);
    assert_int_equal(iso("1970-01-01 00:00:00.123456789 UTC"), 123456);
    assert_int_equal(iso("1970-01-01 02:00:00+02"), 0);
    assert_int_equal(iso("2024-02-29T24:00"), iso("2024-03-01"));
    assert_in_range(iso("2016-12-31T23:59:60.5Z"), iso("2016-12-31T23:59:59.9Z"),
                    iso("2017-01-01") - 1);
}

TEST(impossible_times_are_refused)
{
    const char *bad[] = {"",
                         "2026",
                         "2026-13-01",
                         "2026-02-29",
                         "1900-02-29",
                         "2026-04-31",
                         "2026-00-10",
                         "2026-3-1",
                         "2026-366",
                         "2025-W53",
                         "2026-W01-8",
                         "01/03/2026",
                         "26-03-01",
                         "2026-03-01T",
                         "2026-03-01T24:01",
                         "2026-03-01T10:60",
                         "2026-03-01T10:",
                         "2026-03-01 10:00 PM",
                         "2026-03-01T10:00+25",
                         "2026-03-01T10:00:00 EST",
                         "2026-03-01T10:00:00."};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        if (parse_iso_time(text_of(bad[i]), &(struct instant){0}))
            fail_msg("%s is accepted", bad[i]);
}

TEST(formatted_times)
{
    assert_int_equal(formatted("1/3/2026", "%d/%m/%Y"), iso("2026-03-01"));
    assert_int_equal(formatted("Mar 1 26 1:05:00.25 PM", "%b %d %y %I:%M:%S.%f %p"),
                     iso("2026-03-01T13:05:00.25"));
    assert_int_equal(formatted("01/Mar/2026:10:00:00 -0500", "%d/%b/%Y:%T %z"),
                     iso("2026-03-01T15:00Z"));
    assert_int_equal(formatted("31/2/2026", "%d/%m/%Y"), -1);
    assert_int_equal(formatted("1/3/26", "%d/%m/%Y"), -1);
    assert_int_equal(formatted("1/3/2026 10:00", "%d/%m/%Y"), -1);

    const char *bad[] = {"%s", "%F %Z", "%F %I:%M", "%F %H:%M %p", "dd/mm/yyyy"};
    struct error error;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(check_time_format(bad[i], &error));
}

static uint64_t key(const char *spelling, enum label_match match)
{
    struct key_room room = {0};
    uint64_t hash = hash_key(text_of(spelling), match, true, &room);
    key_room_free(&room);
    return hash;
}

TEST(keys_are_equal_by_meaning)
{
    const char *same[][6] = {
        {"7", "7.0", "+7", "007", "0.7e1", "7,00"},
        {"70", "7e1", "70.", "700E-1"},
        {"-7", "-7.0"},
        {"0", "-0", "0.0e5", "FALSE"},
        {"1", "true", "True"},
        {"0.05", ".050", "5e-2"},
        {"9007199254740993", "9.007199254740993e15"},
        {"9007199254740992"},
        {"caf\xc3\xa9", "cafe\xcc\x81", "caf\xc3\xa9\xc2\xa0"},
        {"caf\xe9"},
        {"Bob"},
        {"bob"},
        {"7e"},
        {"."},
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        for (size_t j = 0; j < COUNT_OF(same); j++)
            for (size_t k = 0; k < COUNT_OF(*same) && same[j][k]; k++)
                assert_int_equal(key(same[i][0], MATCH_CAREFUL) == key(same[j][k], MATCH_CAREFUL),
                                 i == j);
    assert_int_equal(key("Bob", MATCH_LOOSE), key("bob", MATCH_LOOSE));
    assert_int_not_equal(key("1.1", MATCH_EXACT), key("1.10", MATCH_EXACT));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_round_up_exactly),
        cmocka_unit_test(bad_sizes_are_refused),
        cmocka_unit_test(times_agree_with_the_c_library),
        cmocka_unit_test(short_and_fractional_times),
        cmocka_unit_test(impossible_times_are_refused),
        cmocka_unit_test(formatted_times),
        cmocka_unit_test(keys_are_equal_by_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
