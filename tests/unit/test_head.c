/* The rules that find a file's header and dialect, one test for each. */
#include "transcript.h"

#include "draw.h"

#define CLEAN "actual|predicted/1|2/3|4/5|6/"
#define ROWS "1,2\n3,4\n5,6\n"

static const struct input_options by_shape = {.jobs = 1};
static const struct input_options by_name = {
    .jobs = 1,
    .wishes = {{"--actual", NULL, "actual,label,y", 1}, {"--predicted", NULL, "predicted,pred", 2}},
};
static const struct input_options headless = {
    .jobs = 1, .no_header = true, .wishes = {{"--actual", NULL, "actual", 1}}};

static void expect_with(const struct input_options *options, struct text input, const char *wanted,
                        bool fails)
{
    struct transcript got = transcribe(input, options, false);
    const char *cells = buffer_string(&got.cells);
    if (got.failed != fails || (fails ? !strstr(cells, wanted) : strcmp(cells, wanted) != 0))
        fail_msg("%s wishes, this:\n%s\ngave:\n%s\ninstead of:\n%s",
                 options->wishes[0].option ? "with" : "without", input.data, cells, wanted);
    transcript_free(&got);
}

static void reads_with(const struct input_options *options, const char *input, const char *cells)
{
    expect_with(options, text_of(input), cells, false);
}

static void fails_with(const struct input_options *options, const char *input, const char *words)
{
    expect_with(options, text_of(input), words, true);
}

static void reads(const char *input, const char *cells)
{
    reads_with(&by_name, input, cells);
    reads_with(&by_shape, input, cells);
}

static void fails(const char *input, const char *words)
{
    fails_with(&by_name, input, words);
    fails_with(&by_shape, input, words);
}

TEST(the_separator_is_read_off_the_header)
{
    reads("actual,predicted\n" ROWS, CLEAN);
    reads("actual;predicted\n1;2\n3;4\n5;6\n", CLEAN);
    reads("actual\tpredicted\n1\t2\n3\t4\n5\t6\n", CLEAN);
    reads("actual|predicted\n1|2\n3|4\n5|6\n", CLEAN);
    reads("  actual   predicted \n 1 2\n3     4  \n5 6", CLEAN);
    reads("actual, predicted\n1, 2\n3 , 4\n5, \"6\"\n", CLEAN);
    reads("actual;predicted;a, b\n1,5;2;x\n", "actual|predicted|a, b/1,5|2|x/");
    reads("actual,predicted,a;b\n1,2,x\n", "actual|predicted|a;b/1|2|x/");
    reads("actual,predicted,\"a;b\"\n1,2,x;y\n", "actual|predicted|a;b/1|2|x;y/");
    reads("label\nred wine\nwhite wine\nport\n", "label/red wine/white wine/port/");
    reads("the class\nred\nwhite\n", "the class/red/white/");
}

TEST(a_stated_separator_wins)
{
    struct input_options options = by_name;
    options.separator = ':';
    reads_with(&options, "actual:predicted\n1,5:2\n", "actual|predicted/1,5|2/");
    reads("sep=:\nactual:predicted\n1:2\n3:4\n5:6\n", CLEAN);
    reads(BYTE_ORDER_MARK "\"sep=,\"\r\nactual,predicted\n" ROWS, CLEAN);
    options.separator = 0;
    options.decimal_comma = true;
    reads_with(&options, "actual predicted\n1,5 2,5\n", "actual|predicted/1,5|2,5/");
    reads_with(&options, "actual,predicted\n\"1,5\",2\n", "actual|predicted/1,5|2/");
}

TEST(titles_and_comments_above_the_header_are_skipped)
{
    static const char *const titles[] = {
        "Results\n",
        "Results of 3 May\n\n",
        "Results,\n,\n",
        "\n\n  \n",
        "Actual vs predicted\n",
        "Actual vs predicted\nMade on Monday\n",
        "Results, final\n\n",
        "# model: a, b\n# seed: 1\n",
        "# actual,predicted\n",
        "#run 5\n",
        "```csv\n",
        "\"Results\n",
        "Label\n",
        "Results; all of them\n",
        "Results,\nExported 2024-01-31,\n,\n",
    };
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        struct buffer input = {0};
        buffer_printf(&input, "%sactual,predicted\n" ROWS, titles[i]);
        reads(buffer_string(&input), CLEAN);
        buffer_free(&input);
    }
    reads("```csv\nactual,predicted\n" ROWS "```\n", CLEAN);
    reads("Results\nactual;predicted\n1;2\n3;4\n5;6\n", CLEAN);
    reads("My results today\nactual predicted\n1 2\n3 4\n5 6\n", CLEAN);
    reads("Details,,Values,\nid,note,actual,predicted\n1,a,2,3\n2,b,4,5\n",
          "id|note|actual|predicted/1|a|2|3/2|b|4|5/");
    reads("Model,forest\nid,note,actual,predicted\n1,a,2,3\n2,b,4,5\n",
          "id|note|actual|predicted/1|a|2|3/2|b|4|5/");
    reads("Results,,\nid,actual,predicted\n1,a,b\n", "id|actual|predicted/1|a|b/");
}

TEST(numpy_writes_its_header_as_a_comment)
{
    reads("# actual predicted\n1 2\n3 4\n5 6\n", CLEAN);
    reads("# made today\n# actual,predicted\n" ROWS, CLEAN);
    reads("# actual\n1.5\n2.5\n", "actual/1.5/2.5/");
    reads("#,actual,predicted\n1,2,3\n", "#|actual|predicted/1|2|3/");
    reads("#text,kind\na,b\nd,e\n", "#text|kind/a|b/d|e/");
    reads("#id,actual,predicted\na,b,c\nd,e,f\n", "#id|actual|predicted/a|b|c/d|e|f/");
}

TEST(many_comments_may_come_first)
{
    struct buffer input = {0};
    while (input.length < 100000)
        buffer_add_string(&input, "# \",\"\n");
    buffer_add_string(&input, "# actual,predicted\n" ROWS);
    reads(buffer_string(&input), CLEAN);
    buffer_free(&input);
}

TEST(data_above_the_header_is_not_lost)
{
    fails_with(&by_name, "0,1\nactual,predicted\n" ROWS, ":1: this line looks like data");
    fails_with(&by_name, "cat,dog\nactual,predicted\ndog,dog\n", "the header is below it");
    fails_with(&by_name, "1,2\nSecond run\nactual,predicted\n" ROWS, "is below it");
    fails_with(&by_name, ROWS ROWS ROWS ROWS ROWS "\nactual,predicted\n" ROWS, "is below it");
    reads_with(&by_name, "Model,forest\nTrees,100\n\nactual,predicted\n" ROWS, CLEAN);
}

TEST(a_first_line_of_data_names_the_option)
{
    fails(ROWS, "--no-header");
    fails("cat,dog\ndog,dog\n", "--no-header");
    fails("0.25\n0.5\n", "--no-header");
    fails("y,n\ny,y\nn,y\n", "--no-header");
    reads(",0,1\n0,0.5,0.5\n", "|0|1/0|0.5|0.5/");
    reads("0,1,kind\n0.5,0.25,1\n", "0|1|kind/0.5|0.25|1/");
    reads("0,1,2,digit\n0,16,4,7\n", "0|1|2|digit/0|16|4|7/");
    fails("0,1,2,NA\n0,16,4,7\n", "--no-header");
    fails("0,1,cat\n0.5,0.25,dog\n", "--no-header");
    reads("0,1,2\n0.5,0.25,0.25\n", "0|1|2/0.5|0.25|0.25/");
    reads_with(&by_name, "actual,predicted,2024\n1,2,3\n", "actual|predicted|2024/1|2|3/");
    reads_with(&(struct input_options){.jobs = 1, .header = true}, "0,1\n0,1\n1,0\n",
               "0|1/0|1/1|0/");
}

TEST(a_row_of_units_is_refused_and_an_underline_skipped)
{
    fails("actual,predicted\n-,-\n" ROWS, ":2: \"-,-\" looks like units");
    fails("actual,predicted\n(kg),(kg)\n" ROWS, "units");
    fails("actual,predicted\nkg,kg\n1.5,2.5\n3,4\n5,6\n", "units");
    reads("actual,predicted\nother,other\n" ROWS, "actual|predicted/other|other/1|2/3|4/5|6/");
    reads("actual,predicted\n-,+\n+,+\n-,-\n+,-\n", "actual|predicted/-|+/+|+/-|-/+|-/");
    reads("| actual | predicted |\n|---|:---:|\n| 1 | 2 |\n", "|actual|predicted/|1|2/");
    reads("| actual | predicted |\n|:-:|--:|\n| 1 | 2 |\n", "|actual|predicted/|1|2/");
    reads(" actual | predicted\n--------+----------\n 1 | 2\n 3 | 4\n 5 | 6\n", CLEAN);
}

TEST(r_leaves_out_the_name_of_its_row_names)
{
    reads("\"actual\" \"predicted\"\n\"7\" 1 2\n\"3\" 3 4\n", "|actual|predicted/7|1|2/3|3|4/");
    reads("actual,predicted\n1,a,b\n2,c,d\n10,e,f\n", "|actual|predicted/1|a|b/2|c|d/10|e|f/");
    fails("actual,predicted\n1,2,3\n", ":2: the row has 3 fields");
    fails("actual,predicted\ncat,dog,0.9\ndog,dog,0.8\n", ":2: the row has 3 fields");
    fails("actual,predicted\n1,5,2\n1,6,3\n", ":2: the row has 3 fields");
    fails("actual,predicted\na,b,c,d\ne,f,g,h\ni,j,k,l\n", ":2: the row has 4 fields");
}

TEST(a_trailing_separator_is_no_column)
{
    reads("actual,predicted,\n1,2,\n3,4,\n5,6,\n", CLEAN);
    reads("actual,predicted\n1,2,\n3,4,\n5,6,\n", CLEAN);
    reads("actual,predicted,,\r\n1,2\r\n3,4,\r\n5,6,,\r\n", CLEAN);
    reads("actual,predicted\n1,2\n3,4,\n5,6\n", CLEAN);
    reads("actual,predicted,\na,b,c\nd,e,\n", "actual|predicted|/a|b|c/d|e|/");
    reads("actual,predicted,\n1,2,x\n3,4,\n", "actual|predicted|/1|2|x/3|4|/");
    fails("actual,predicted\n1,2,\n3,4,\n5,6,\n7,8,9\n", ":5: the row has 3 fields");
    fails("actual,predicted,note\n1,2,\n3,4,\n5,5,6,\n", ":4: the row has 4 fields");
}

TEST(empty_rows_and_repeated_heads_are_filler)
{
    reads("actual,predicted\n\n1,2\n  \n,\n3,4\n\"\",\"\"\n,,,\n5,6\n\n\x1a", CLEAN);
    reads("actual,predicted\r\r\n1,2\r\r\n3,4\r\r\n5,6\r\r\n", CLEAN);
    reads("actual,predicted\n1,2\nactual,predicted\n3,4\n\"Actual\", PREDICTED\n5,6\n", CLEAN);
    reads("Run\nactual,predicted\n1,2\n" BYTE_ORDER_MARK "Run\nactual,predicted\n3,4\n5,6\n",
          CLEAN);
    reads("# actual predicted\n1 2\n# actual predicted\n3 4\n5 6\n", CLEAN);
    reads("actual,predicted\nactual,predicted\n" ROWS, CLEAN);
    reads("label\n\"\"\n\na\nlabel\n", "label//a/");
    fails("actual,predicted\n1,2\npredicted,actual\n3,4\n", ":3: the header comes again");
}

TEST(filler_is_found_among_rows_that_start_like_it)
{
    static const char *const fillers[] = {
        "actual,predicted\n",  "\"ACTUAL\",predicted\n",
        "actual ,predicted\n", "\"actual\" ,predicted\n",
        "\"\",\"\"\n",         ",\n",
        "act one,\n",          (BYTE_ORDER_MARK "actual,predicted\n")};
    for (size_t i = 0; i < COUNT_OF(fillers); i++) {
        struct buffer input = {0}, cells = {0};
        buffer_add_string(&input, "act one,\nactual,predicted\n");
        buffer_add_string(&cells, "actual|predicted/");
        for (int row = 0; row < 100; row++) {
            buffer_printf(&input, "%s\"actor\",1\n", row == 90 ? fillers[i] : "");
            buffer_add_string(&cells, "actor|1/");
        }
        reads(buffer_string(&input), buffer_string(&cells));
        buffer_free(&input);
        buffer_free(&cells);
    }
}

TEST(names_that_are_values_too_make_no_filler)
{
    struct input_options options = by_name;
    options.wishes[0].given = "a";
    options.wishes[1].given = "b";
    reads_with(&options, "a,b\na,b\nb,a\na,a\nb,b\n", "a|b/a|b/b|a/a|a/b|b/");
    reads_with(&by_name, "y,pred\ny,n\ny,pred\nn,n\n", "y|pred/y|n/n|n/");
    options = by_name;
    options.wishes[1].option = NULL;
    options.header = true;
    reads_with(&options, "y\ny\nn\n", "y/y/n/");
}

TEST(backslash_escapes_are_known_by_the_head)
{
    struct input_options options = by_name;
    reads("actual,predicted\n\"a \\\"b\\\", c\",\"\\\\\"\n", "actual|predicted/a \"b\", c|\\/");
    reads("actual,predicted\n\"C:\\\",5\" disk\n", "actual|predicted/C:\\|5\" disk/");
    options.escape = ESCAPE_DOUBLE;
    fails_with(&options, "actual,predicted\n\"a \\\"b\\\"\",c\n", "--escape backslash");
    fails_with(&options, "actual,predicted\n\"a\\\",b\",c\n", "--escape backslash");
    options.escape = ESCAPE_BACKSLASH;
    reads_with(&options, "actual,predicted\nsay \\\"a\\\",b\n", "actual|predicted/say \"a\"|b/");
}

TEST(a_closing_row_of_totals_is_refused)
{
    fails("shop,actual,predicted\na,1,2\nGrand Total:,\"1,000\",$2\n\n", ":3: the last row looks");
    fails("id,actual,predicted,note\n1,1,2,a\nTotal (1 row),1,2,n/a\n", "totals");
    fails("id,shop,actual,predicted\n1,a,1,2\n,SUM,1,2\n", "totals");
    fails("shop,actual,predicted\na,1,2\nTotal,1,2\nshop,actual,predicted\nb,1,2\nTotal,1,2\n",
          ":3: the last row looks");
    reads("actual,predicted\na,b\ntotal,total\n", "actual|predicted/a|b/total|total/");
    reads("actual,predicted\nsum,1\na,2\nsum,3\n", "actual|predicted/sum|1/a|2/sum|3/");
}

TEST(without_a_header_spaces_separate_only_when_they_must)
{
    struct input_options pair = by_name;
    pair.no_header = true;
    reads_with(&headless, "red wine\nwhite wine\n", "1/red wine/white wine/");
    reads_with(&pair, "red wine\nwhite wine\n", "1|2/red|wine/white|wine/");
    reads_with(&headless, "# made today\n1 2.5\n3 4\n", "1|2/1|2.5/3|4/");
    reads_with(&pair, "#f00,#0f0\n#00f,a;b\n", "1|2/#f00|#0f0/#00f|a;b/");
    reads_with(&pair, "1,5;2\n3;4\n", "1|2/1,5|2/3|4/");
    reads_with(&pair, "\"a\" \"b\"\n\"c d\" \"e\"\n", "1|2/a|b/c d|e/");
}

TEST(the_files_of_common_learners_need_no_header)
{
    reads_with(&headless, "+1\n-1 qid:3 1:0.5 # a, \"b\n2 1:1e-3 7:2\n", "1/+1/-1/2/");
    reads_with(&headless, "__label__a \"so, it\n__label__b\n", "1/__label__a/__label__b/");
    reads_with(&headless, "__label__a 0.9\n__label__b 1\n", "1|2/__label__a|0.9/__label__b|1/");
    reads_with(&headless, "labels 2 1\n2 0.75 0.25\n",
               "1|probability_2|probability_1/2|0.75|0.25/");
    fails_with(&headless, "__label__a __label__b text\n", "several __label__ labels");
}

TEST(other_formats_are_named)
{
    static const struct {
        struct text bytes;
        const char *words;
    } cases[] = {
        {{"\xff\xfe"
          "a\0,\0",
          6},
         "iconv -f UTF-16 "},
        {{"a\0,\0b\0", 6}, "iconv -f UTF-16LE"},
        {{"\0a\0,\0b", 6}, "iconv -f UTF-16BE"},
        {{"PK\3\4\24\0", 6}, "xlsx"},
        {{"PAR1\25\4", 6}, "Parquet"},
        {{"BZh91AY&SY", 10}, "bzip2 -dc"},
        {{"[\n {\"a\": 1}]", 12}, "JSON"},
        {{"ab\0\0\0\1", 6}, "NUL"},
        {{"a,b\n1,2\n\0\0", 10}, ":3: the row holds NUL"},
        {{"", 0}, "empty"},
        {{"\n,\n", 3}, "empty"},
        {{"a,b\n\n", 5}, "no data rows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_with(&by_name, cases[i].bytes, cases[i].words, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_separator_is_read_off_the_header),
        cmocka_unit_test(a_stated_separator_wins),
        cmocka_unit_test(titles_and_comments_above_the_header_are_skipped),
        cmocka_unit_test(numpy_writes_its_header_as_a_comment),
        cmocka_unit_test(many_comments_may_come_first),
        cmocka_unit_test(data_above_the_header_is_not_lost),
        cmocka_unit_test(a_first_line_of_data_names_the_option),
        cmocka_unit_test(a_row_of_units_is_refused_and_an_underline_skipped),
        cmocka_unit_test(r_leaves_out_the_name_of_its_row_names),
        cmocka_unit_test(a_trailing_separator_is_no_column),
        cmocka_unit_test(empty_rows_and_repeated_heads_are_filler),
        cmocka_unit_test(filler_is_found_among_rows_that_start_like_it),
        cmocka_unit_test(names_that_are_values_too_make_no_filler),
        cmocka_unit_test(backslash_escapes_are_known_by_the_head),
        cmocka_unit_test(a_closing_row_of_totals_is_refused),
        cmocka_unit_test(without_a_header_spaces_separate_only_when_they_must),
        cmocka_unit_test(the_files_of_common_learners_need_no_header),
        cmocka_unit_test(other_formats_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
