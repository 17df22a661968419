/* Whatever head is found in the input, libcsv sees the same rows below it, wherever blocks end. */
#include "fuzz.h"
#include "input/chain.h"
#include "input/foreign.h"
#include "scanner_oracle.h"

#include <inttypes.h>

static struct input_options chosen_options(unsigned bits)
{
    struct input_options options = {.no_header = bits & 1,
                                    .header = (bits & 3) == 2,
                                    .decimal_comma = bits & 4,
                                    .by_position = bits & 8,
                                    .separator = "\0\0 ;"[bits >> 4 & 3]};
    if (bits & 64)
        options.wishes[0] = (struct column_wish){"--actual", NULL, "actual,y", 1};
    if (bits & 64 && bits & 128)
        options.wishes[1] = (struct column_wish){"--predicted", "p", NULL, 2};
    return options;
}

static void note_rows(const struct batch *batch, struct buffer *notes)
{
    struct record record = {0};
    const struct dialect *dialect = &batch->layout->dialect;
    for (size_t row = 0; row < batch->count; row++) {
        struct text line = batch_row(batch, row);
        assert(record_read(&record, dialect, line) == RECORD_WHOLE);
        assert(record.line.length == line.length && record.count >= dialect->named);
        for (uint32_t field = 0; field < dialect->named; field++)
            assert(text_equal(record.fields[field], batch_raw(batch, row, field)));
        buffer_printf(notes, "%" PRIu64 ":", batch_line(batch, row));
        buffer_add(notes, text_trim(line));
    }
    if (batch->rejected)
        buffer_add_string(notes, batch->error.message);
    record_free(&record);
}

/* Returns whether the rows closed with totals, the one finding that may depend on the blocks. */
static bool read_in_steps(const struct part_file *part, struct text input, size_t step,
                          struct buffer *notes)
{
    struct chain chain = {0};
    struct block block = {0};
    for (; !block.ends_file && !block.batch.rejected; block.number++) {
        size_t wanted = step + (block.number ? 0 : part->head->above.length + 1);
        size_t got = MINIMUM(wanted, input.length);
        memcpy(slab_room(&block.slab, 0, got), input.data, got);
        input = text_after(input, got);
        block.slab.end += got;
        block.ends_file = got < wanted;
        block.batch.count = 0;
        slab_seal(&block.slab, block.ends_file, "\n");
        chain_prepare(part, &block);
        chain_link(&chain, part, &block);
        note_rows(&block.batch, notes);
    }
    bool totals = strstr(block.batch.error.message, TOTALS_MESSAGE);
    chain_free(&chain);
    block_free(&block);
    return totals;
}

static void fuzz(struct text input)
{
    struct input_options options = chosen_options(take_choice(&input));
    size_t step = 1 + take_choice(&input);
    struct source source = {.name = "input"};
    struct slab slab = {0};
    struct head head = {0};
    struct error error;
    fill_slab(&slab, input);
    if (expect_text_table(input, &error) &&
        head_read(&head, slab_text(&slab), true, &source, &options, &error) && head.names.count) {
        assert(head.names.count == head.dialect.named);
        struct part_file part = {.stream.source = &source,
                                 .head = &head,
                                 .layout = {.file = source.name, .dialect = head.dialect},
                                 .line_end = "\n"};
        struct buffer whole = {0}, in_steps = {0};
        input = slab_text(&slab);
        assert(read_in_steps(&part, input, input.length, &whole) ||
               read_in_steps(&part, input, step, &in_steps) ||
               text_equal(buffer_text(&whole), buffer_text(&in_steps)));
        buffer_free(&whole);
        buffer_free(&in_steps);
    }
    head_free(&head);
    free(slab.data);
}
