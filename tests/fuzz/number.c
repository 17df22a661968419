/* Both number parsers give what strtod gives, bit for bit. */
#include "input/number.h"
#include "base/buffer.h"
#include "fuzz.h"
#include "number_oracle.h"

enum { FIELDS = 24 };

static bool is_same(double found, double expected)
{
    return isnan(expected) ? isnan(found)
                           : found == expected && !signbit(found) == !signbit(expected);
}

static void fuzz(struct text input)
{
    char mark = take_choice(&input) & 1 ? ',' : '.';
    struct buffer padded = {0};
    buffer_repeat(&padded, '7', NUMBER_PADDING);
    buffer_add(&padded, input);
    buffer_repeat(&padded, '7', NUMBER_PADDING);

    /* The lines are the fields, over and over, so that a single one reaches the vector code. */
    uint32_t starts[FIELDS], ends[FIELDS];
    struct text rest = {0}, field;
    for (size_t i = 0; i < FIELDS; i++) {
        if (!rest.data)
            rest = (struct text){padded.data + NUMBER_PADDING, input.length};
        text_next_item(&rest, '\n', &field);
        starts[i] = (uint32_t)(field.data - padded.data);
        ends[i] = starts[i] + (uint32_t)field.length;
    }
    double numbers[FIELDS], alone;
    parse_numbers(padded.data, starts, ends, FIELDS, mark, numbers);
    for (size_t i = 0; i < FIELDS; i++) {
        field = text_between(padded.data + starts[i], padded.data + ends[i]);
        double expected = expected_number(field, mark);
        assert(is_same(numbers[i], expected));
        assert(is_same(parse_number(field, mark, &alone) ? alone : NAN, expected));
    }
    buffer_free(&padded);
}
