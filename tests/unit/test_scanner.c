#include "scanner_oracle.h"

#include "draw.h"

enum { DIALECTS = 15 };

static void expect_agreement(unsigned number, const struct buffer *bytes)
{
    struct dialect dialect = numbered_dialect(number);
    if (!scanners_agree_with_libcsv(&dialect, buffer_text(bytes)))
        fail_msg("dialect %u: %.*s", number, (int)bytes->length, bytes->data);
}

TEST(every_short_string_agrees_across_a_stride)
{
    enum { LENGTH = 4, SYMBOLS = 8 };
    struct buffer bytes = {0};
    for (unsigned number = 0; number < DIALECTS; number++) {
        const char symbols[SYMBOLS] = {'a',  '"', '\\', '\r',
                                       '\n', ' ', '\t', numbered_dialect(number).separator};
        for (unsigned code = 0; code < 1U << 3 * LENGTH; code++) {
            bytes.length = 0;
            buffer_repeat(&bytes, 'x', 59 + (size_t)draw_below(LENGTH));
            buffer_add_byte(&bytes, '\n');
            buffer_repeat(&bytes, '"', (size_t)draw_below(2));
            for (unsigned i = 0; i < LENGTH; i++)
                buffer_add_byte(&bytes, symbols[code >> 3 * i & 7]);
            buffer_repeat(&bytes, '"', (size_t)draw_below(2));
            buffer_add_string(&bytes, "\n");
            buffer_repeat(&bytes, 'y', 70);
            expect_agreement(number, &bytes);
        }
    }
    buffer_free(&bytes);
}

static void add_quoted_field(struct buffer *bytes, const struct dialect *dialect)
{
    buffer_add_byte(bytes, '"');
    for (int length = draw_below(12); length--;) {
        const char *pieces[] = {"ab", ",", "\n", "\r\n", " ", ";", "\"\"", "\\\\", "\\\""};
        buffer_add_string(bytes, pieces[draw_below(dialect->backslash ? 9 : 8)]);
    }
    buffer_add_byte(bytes, '"');
}

static void add_stray_quotes(struct buffer *bytes, int width)
{
    buffer_add_byte(bytes, '5');
    for (int length = draw_below(2 * width); length--;)
        buffer_add_byte(bytes, "\"xx"[draw_below(3)]);
}

/* Widths from 0 to 80 reach the dense and the sparse ways of listing the ends. */
TEST(regular_tables_stay_on_the_fast_path_and_agree)
{
    struct buffer bytes = {0};
    struct slab slab = {0};
    static uint32_t ends[16 << 10];
    for (unsigned trial = 0; trial < 300; trial++) {
        struct dialect dialect = numbered_dialect(trial);
        int width = 1 + draw_below(draw_below(2) ? 8 : 80), plain = draw_below(9000);
        for (bytes.length = 0; bytes.length < 9000;) {
            bool awkward = (int)bytes.length > plain;
            if (awkward && !draw_below(4))
                add_quoted_field(&bytes, &dialect);
            else if (awkward && !draw_below(9))
                add_stray_quotes(&bytes, width);
            else
                buffer_repeat(&bytes, 'x', (size_t)draw_below(width));
            if (draw_below(4))
                buffer_add_byte(&bytes, dialect.separator);
            else
                buffer_add_string(
                    &bytes, (const char *[]){"\n", "\r\n", "\r"}[draw_below(awkward ? 3 : 1)]);
        }
        expect_agreement(trial, &bytes);
        fill_slab(&slab, buffer_text(&bytes));
        assert_false(scan_boundaries(best_scanner(), &dialect, slab.data, BLOCK_START, slab.end,
                                     ends, COUNT_OF(ends))
                         .irregular);
    }
    free(slab.data);
    buffer_free(&bytes);
}

TEST(the_scanner_keeps_within_its_room)
{
    struct buffer bytes = {0};
    struct slab slab = {0};
    const struct dialect dialect = {.separator = ','};
    buffer_repeat(&bytes, ',', 20000);
    fill_slab(&slab, buffer_text(&bytes));
    for (enum scanner scanner = 0; scanner <= best_scanner(); scanner++)
        for (size_t room = SCANNER_SLACK; room < 9000; room += 97) {
            uint32_t *ends = allocate_zeroed(room + 1, sizeof *ends);
            struct boundaries found =
                scan_boundaries(scanner, &dialect, slab.data, BLOCK_START, slab.end, ends, room);
            assert_in_range(found.count, 1, room);
            assert_int_equal(found.reached, BLOCK_START + found.count);
            assert_int_equal(ends[room], 0);
            free(ends);
        }
    free(slab.data);
    buffer_free(&bytes);
}

TEST(a_row_start_is_guessed_from_inside_quotes_too)
{
    const struct dialect dialect = {.separator = ','};
    const char *inside = "two\nlines\",1\n2,\"x\"\n", *outside = "1,\"a\nb\"\r\n2";
    assert_int_equal(guess_row_start(&dialect, inside, 0, strlen(inside)), 13);
    assert_int_equal(guess_row_start(&dialect, outside, 0, strlen(outside)), 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_short_string_agrees_across_a_stride),
        cmocka_unit_test(regular_tables_stay_on_the_fast_path_and_agree),
        cmocka_unit_test(the_scanner_keeps_within_its_room),
        cmocka_unit_test(a_row_start_is_guessed_from_inside_quotes_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
