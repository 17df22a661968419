/* The whole reader against libcsv run over the same bytes in one go. */
#include "input/bounds.h"
#include "transcript.h"

#include "draw.h"

static const struct input_options plain = {.jobs = 1};

static void note_field(void *value, size_t length, void *cells)
{
    buffer_add(cells, text_trim((struct text){value, length}));
    buffer_add_byte(cells, '|');
}

static void note_row(__attribute__((unused)) int terminator, void *context)
{
    struct buffer *cells = context;
    cells->data[cells->length - 1] = '/';
}

static struct buffer cells_by_libcsv(struct text bytes)
{
    struct buffer cells = {0};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_blk_size(&parser, 1 << 16);
    assert_int_equal(csv_parse(&parser, bytes.data, bytes.length, note_field, note_row, &cells),
                     bytes.length);
    csv_fini(&parser, note_field, note_row, &cells);
    csv_free(&parser);
    return cells;
}

static void assert_same(const struct buffer *a, const struct buffer *b)
{
    if (!text_equal(buffer_text(a), buffer_text(b)))
        fail_msg("%zu bytes \"%.*s\" are not %zu bytes \"%.*s\"", a->length,
                 TEXT_SHOWN(buffer_text(a)), b->length, TEXT_SHOWN(buffer_text(b)));
}

/* Reads the bytes in several ways, which must all come to the same. */
static struct transcript read_every_way(const struct buffer *bytes, struct input_options options)
{
    struct transcript first = transcribe(buffer_text(bytes), &options, false);
    for (int piped = 0; piped < 2; piped++) {
        options.jobs = 2 + (unsigned)draw_below(6);
        struct transcript other = transcribe(buffer_text(bytes), &options, piped);
        assert_same(&other.cells, &first.cells);
        assert_same(&other.cuts, &first.cuts);
        assert_same(&other.last_line, &first.last_line);
        transcript_free(&other);
    }
    return first;
}

/* Long rows, to keep the tests quick, up to exactly `length` bytes. */
static void fill_to(struct buffer *bytes, size_t length)
{
    if (!bytes->length)
        buffer_add_string(bytes, "left,right\n");
    while (bytes->length < length) {
        size_t left = length - bytes->length;
        buffer_add_string(bytes, "1,");
        buffer_repeat(bytes, 'x', (left < 4000 ? left : 2000) - 3);
        buffer_add_byte(bytes, '\n');
    }
}

/* `meant` is what libcsv must be given to read the same as we do in `bytes`. */
static void expect_cells_of(struct buffer *bytes, const struct buffer *meant,
                            struct input_options options)
{
    struct buffer wanted = cells_by_libcsv(buffer_text(meant));
    struct transcript got = read_every_way(bytes, options);
    assert_same(&got.cells, &wanted);
    /* The last row is one line. */
    struct text before = text_trim(text_of(buffer_string(bytes)));
    assert_int_equal(strtoul(buffer_string(&got.last_line), NULL, 10), 1 + count_lines(before));
    transcript_free(&got);
    buffer_free(&wanted);
}

TEST(every_awkward_byte_may_fall_on_a_block_boundary)
{
    static const struct {
        const char *written, *meant;
    } cases[] = {
        {"a,b\r\nc,d\re,f\r\r\n", NULL},
        {"\"a\"\"\",\"\"\"\"\r\n", NULL},
        {"\"a\n,\r\n\",\",\n\"\n", NULL},
        {"5\" a,\"b\n\"\nc\",d\n", NULL},
        {" \"a\" , \"\n\"\t\n", NULL},
        {"\"\n1,2\n3,4\n\",\"\n\"\n", NULL},
        {"\n \n,\n\"\",\"\"\n", ""},
        {BYTE_ORDER_MARK "\"left\",Right\r\n", ""},
        {BYTE_ORDER_MARK "\"a,\",b\n", "\"a,\",b\n"},
        {"\"\\\",\\\\\",\"\n\\\"\"\n", "\"\"\",\\\",\"\n\"\"\"\n"},
    };
    struct buffer bytes = {0}, meant = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t shift = 0; shift <= strlen(cases[i].written); shift++) {
            struct input_options options = plain;
            options.escape = strchr(cases[i].written, '\\') ? ESCAPE_BACKSLASH : ESCAPE_DETECT;
            bytes.length = meant.length = 0;
            for (size_t block = 1; block <= 4; block += 3) {
                size_t from = bytes.length;
                fill_to(&bytes, block * BLOCK_BYTES - shift);
                buffer_add(&meant, text_after(buffer_text(&bytes), from));
                buffer_add_string(&bytes, cases[i].written);
                buffer_add_string(&meant, cases[i].meant ? cases[i].meant : cases[i].written);
            }
            buffer_add_string(&bytes, "last,row");
            buffer_add_string(&meant, "last,row");
            expect_cells_of(&bytes, &meant, options);
        }
    buffer_free(&bytes);
    buffer_free(&meant);
}

static void add_random_field(struct buffer *bytes, int longest)
{
    static const char *const pieces[] = {"a", "bc", " ", ",", "\n", "\r\n", "\"\"", "1,2\n"};
    bool quoted = !draw_below(3);
    buffer_add_string(bytes, quoted ? "\"q" : draw_below(50) ? "p" : "5\"");
    for (int length = draw_below(draw_below(400) ? 9 : longest); length--;)
        buffer_add_string(bytes, pieces[draw_below(quoted ? 8 : 3)]);
    buffer_repeat(bytes, '"', quoted);
}

TEST(random_tables_agree_with_rows_longer_than_a_block)
{
    struct buffer bytes = {0};
    for (int trial = 0; trial < 12; trial++) {
        bytes.length = 0;
        fill_to(&bytes, 100);
        while (bytes.length < 7 * BLOCK_BYTES) {
            add_random_field(&bytes, 10 << trial * 3 / 2);
            buffer_add_byte(&bytes, ',');
            add_random_field(&bytes, 100);
            buffer_add_string(&bytes, (const char *[]){"\n", "\r\n", "\r"}[draw_below(3)]);
        }
        buffer_add_string(&bytes, "last,row\n");
        expect_cells_of(&bytes, &bytes, plain);
        struct transcript got = transcribe(buffer_text(&bytes), &plain, false);
        assert_true(text_equal(buffer_text(&got.bytes),
                               text_after(buffer_text(&bytes), strlen("left,right\n"))));
        transcript_free(&got);
    }
    buffer_free(&bytes);
}

TEST(indented_rows_end_the_head)
{
    struct buffer bytes = {0};
    buffer_add_string(&bytes, " left right\n");
    while (bytes.length < 3 * BLOCK_BYTES / 2)
        buffer_add_string(&bytes, "        1       2\n");
    struct transcript got = read_every_way(&bytes, plain);
    assert_string_not_equal(buffer_string(&got.cuts), "0/");
    assert_true(text_ends_with(buffer_text(&got.cells), "/1|2/"));
    transcript_free(&got);
    buffer_free(&bytes);
}

TEST(a_last_row_gets_the_line_end_of_the_first)
{
    const char *const inputs[][2] = {
        {"a,b\r\n1,2", "1,2\r\n"}, {"a,b\r1,2", "1,2\r"}, {"a,b\r1,2\n", "1,2\n"}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct transcript got = transcribe(text_of(inputs[i][0]), &plain, false);
        assert_string_equal(buffer_string(&got.bytes), inputs[i][1]);
        transcript_free(&got);
    }
}

TEST(a_file_may_end_on_a_block_boundary)
{
    static const char *const endings[] = {"a,b", "a,b\n", "a,b\r", "a,b\r\n", "a,\"b\""};
    struct buffer bytes = {0};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        for (size_t size = BLOCK_BYTES - 1; size <= BLOCK_BYTES + 1; size++) {
            bytes.length = 0;
            fill_to(&bytes, i % 2 * BLOCK_BYTES + size - strlen(endings[i]));
            buffer_add_string(&bytes, endings[i]);
            expect_cells_of(&bytes, &bytes, plain);
        }
    buffer_free(&bytes);
}

static void expect_error(struct buffer *bytes, size_t offset, const char *words)
{
    struct buffer wanted = {0};
    struct transcript got = read_every_way(bytes, plain);
    buffer_printf(&wanted, "(standard input):%zu: %s",
                  1 + count_lines((struct text){bytes->data, offset}), words);
    got.cells.length = MINIMUM(got.cells.length, wanted.length);
    assert_same(&got.cells, &wanted);
    transcript_free(&got);
    buffer_free(&wanted);
}

TEST(the_first_fault_is_reported_with_its_line)
{
    static const struct {
        const char *row;
        size_t offset;
        const char *words;
    } cases[] = {
        {"a\n", 0, "the row has 1 field"},
        {"a\nb,c,d\n", 0, "the row has 1 field"},
        {"\"\n\",b,c\n", 0, "the row has 3 fields"},
        {"\"\n\",\"b\"c\n", 4, "a quoted field goes on"},
        {"\"\n\",\"b\n", 4, "a quote is never closed"},
        {"right,left\n", 0, "the header comes again"},
    };
    struct buffer bytes = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t shift = 0; shift <= strlen(cases[i].row) + 1; shift++) {
            bytes.length = 0;
            fill_to(&bytes, 2 * BLOCK_BYTES - shift);
            size_t offset = bytes.length + cases[i].offset;
            buffer_add_string(&bytes, cases[i].row);
            fill_to(&bytes, 4 * BLOCK_BYTES);
            buffer_add_string(&bytes, "a,later,fault\n");
            expect_error(&bytes, offset, cases[i].words);
        }
    buffer_free(&bytes);
}

TEST(totals_are_found_wherever_the_last_block_starts)
{
    struct buffer bytes = {0};
    for (size_t shift = 0; shift < 14; shift++) {
        bytes.length = 0;
        fill_to(&bytes, 2 * BLOCK_BYTES - shift);
        size_t offset = bytes.length;
        buffer_add_string(&bytes, "Total,12\n\n,\n");
        expect_error(&bytes, offset, "the last row looks like totals");
    }
    buffer_free(&bytes);
}

TEST(blank_lines_of_a_lone_column_are_rows_except_at_the_end)
{
    const struct input_options options = {.jobs = 1, .no_header = true, .by_position = true};
    struct buffer bytes = {0};
    for (size_t shift = 0; shift < 8; shift++) {
        bytes.length = 0;
        buffer_repeat(&bytes, 'x', BLOCK_BYTES - 9 - shift);
        buffer_add_string(&bytes, "\na\nb\nc\nd\n\n\n\ne\n");
        buffer_repeat(&bytes, '\n', shift * BLOCK_BYTES / 4);
        struct transcript got = read_every_way(&bytes, options);
        assert_true(text_ends_with(buffer_text(&got.cells), "x/a/b/c/d////e/"));
        assert_string_equal(buffer_string(&got.last_line), "9");
        transcript_free(&got);
    }
    buffer_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_awkward_byte_may_fall_on_a_block_boundary),
        cmocka_unit_test(random_tables_agree_with_rows_longer_than_a_block),
        cmocka_unit_test(indented_rows_end_the_head),
        cmocka_unit_test(a_last_row_gets_the_line_end_of_the_first),
        cmocka_unit_test(a_file_may_end_on_a_block_boundary),
        cmocka_unit_test(the_first_fault_is_reported_with_its_line),
        cmocka_unit_test(totals_are_found_wherever_the_last_block_starts),
        cmocka_unit_test(blank_lines_of_a_lone_column_are_rows_except_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
