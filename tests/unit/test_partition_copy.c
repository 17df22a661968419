/* Test parts that are copied without their answers. */
#include "base/files.h"
#include "partition/copy.h"

#include "draw.h"

#include <stdlib.h>
#include <unistd.h>

/* Holds out the last row, and hides one column of it. */
static void assert_test_part(const char *input, bool no_header, size_t hidden, const char *wanted)
{
    char path[] = "test-partition-XXXXXX";
    int file = mkstemp(path);
    assert_true(write_fully(file, text_of(input)));
    close(file);

    struct error error;
    struct scheme scheme = {.test = {1, 0}, .contiguous = true};
    struct input_options options = {.jobs = 1, .no_header = no_header};
    scheme_prepare_input(&scheme, &options);
    struct table *table = table_open((const char *[]){path}, 1, &options, &error);
    assert_non_null(table);
    struct plan plan;
    assert_true(plan_make(&plan, table, &scheme, &error));

    struct output output = {.descriptor = -1};
    struct route route = {&output, .selection.role = ROLE_TEST, .hides = true, .hidden = hidden};
    assert_true(copy_rows(&plan, &route, 1, &error));
    unlink(path);
    assert_int_equal(plan_size(&plan, route.selection), 1);
    assert_string_equal(buffer_string(&output.pending), wanted);
    output_discard(&output);
    plan_free(&plan);
    table_close(table);
}

TEST(any_column_can_be_hidden)
{
    const char *input = "\"a,\",b,c\r\n1,2,3\r\n4,\"5\r\n\", 6\r\n";
    assert_test_part(input, false, 0, "b,c\r\n\"5\r\n\", 6\r\n");
    assert_test_part(input, false, 1, "\"a,\",c\r\n4, 6\r\n");
    assert_test_part(input, false, 2, "\"a,\",b\r\n4,\"5\r\n\"\r\n");
}

TEST(the_file_keeps_its_form)
{
    assert_test_part("a;b;\n1;2;\n3;4;\n", false, 1, "a;\n3;\n");
    assert_test_part("\"a\",\"b\"\n\"r\",1,2\n\"s\",3,4\n", false, 1, "\"b\"\n\"s\",4\n");
    assert_test_part("# a b c\n1 2 3\n4 5 6\n", false, 0, "# b c\n5 6\n");
    assert_test_part("1,2\n3,4\n", true, 0, "4\n");
    assert_test_part("1 1:3\n0 1:2 4:1\n", true, 0, " 1:2 4:1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_column_can_be_hidden),
        cmocka_unit_test(the_file_keeps_its_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
