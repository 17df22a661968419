#include "report/sheet.h"

#include "base/parallel.h"
#include "base/unicode.h"
#include "report/chunks.h"
#include "report/readable.h"

#include <stdlib.h>

/* One freakish label sticks out, rather than widen a million rows. */
enum { GAP = 2, WIDEST_COLUMN = 120, ROWS_PER_THREAD = 4096 };

struct column {
    size_t width, whole, fraction; /* the last two are on either side of the point */
};

struct layout {
    const struct sheet *sheet;
    bool colour;
    struct column *columns; /* a set for each thread that measures */
    size_t threads;
    size_t first, end; /* the block's own columns */
};

static void widen(struct column *column, struct column by)
{
    column->whole = MAXIMUM(column->whole, by.whole);
    column->fraction = MAXIMUM(column->fraction, by.fraction);
    column->width = MAXIMUM(column->width, MAXIMUM(by.width, column->whole + column->fraction));
}

static bool is_header(const struct sheet *sheet, size_t row)
{
    return sheet->has_header && row == 0;
}

/* Headers and `nan` in a column of numbers have no point, and are flush right. */
static bool has_digits(const struct sheet *sheet, size_t row, struct text cell)
{
    return !is_header(sheet, row) && cell.length && is_digit(cell.data[cell.length - 1]);
}

static void measure_share(void *context, size_t thread)
{
    const struct layout *layout = context;
    const struct sheet *sheet = layout->sheet;
    struct column *columns = allocate_zeroed(sheet->columns, sizeof *columns);
    struct buffer cell = {0};
    size_t end = sheet->rows * (thread + 1) / layout->threads;
    for (size_t row = sheet->rows * thread / layout->threads; row < end; row++) {
        for (size_t i = 0; i < sheet->columns; i++) {
            cell.length = 0;
            if (sheet->add_cell(&cell, sheet->context, row, i) == NUMBERS &&
                has_digits(sheet, row, buffer_text(&cell))) {
                size_t whole = before_point(buffer_text(&cell));
                widen(&columns[i], (struct column){0, whole, cell.length - whole});
            } else {
                size_t width = display_width(buffer_text(&cell));
                widen(&columns[i], (struct column){.width = MINIMUM(width, WIDEST_COLUMN)});
            }
        }
    }
    memcpy(layout->columns + thread * sheet->columns, columns, sheet->columns * sizeof *columns);
    free(columns);
    buffer_free(&cell);
}

static struct layout measure(const struct sheet *sheet, unsigned jobs)
{
    struct layout layout = {.sheet = sheet};
    layout.threads = MINIMUM(MAXIMUM(jobs, 1), sheet->rows / ROWS_PER_THREAD + 1);
    layout.columns = allocate(layout.threads * sheet->columns, sizeof *layout.columns);
    parallel_for(jobs, layout.threads, measure_share, &layout);
    for (size_t thread = 1; thread < layout.threads; thread++)
        for (size_t i = 0; i < sheet->columns; i++)
            widen(&layout.columns[i], layout.columns[thread * sheet->columns + i]);
    return layout;
}

/* A column with nothing in it takes no room. */
static size_t room_for(const struct layout *layout, size_t first, size_t end)
{
    size_t room = 0;
    for (size_t i = first; i < end; i++)
        room += layout->columns[i].width ? layout->columns[i].width + GAP : 0;
    return room;
}

size_t sheet_width(const struct sheet *sheet)
{
    struct layout layout = measure(sheet, 1);
    size_t room = room_for(&layout, 0, sheet->columns);
    free(layout.columns);
    return room - MINIMUM(room, GAP);
}

static void add_padded(struct buffer *out, const struct layout *layout, size_t row, size_t index)
{
    const struct sheet *sheet = layout->sheet;
    const struct column *column = &layout->columns[index];
    size_t start = out->length, before = 0;
    enum alignment alignment = sheet->add_cell(out, sheet->context, row, index);
    struct text cell = text_after(buffer_text(out), start);
    bool is_number = alignment == NUMBERS && has_digits(sheet, row, cell);
    size_t width = is_number ? cell.length : display_width(cell);
    size_t spare = column->width - MINIMUM(width, column->width);
    if (alignment == NUMBERS)
        before = is_number ? column->width - column->fraction - before_point(cell) : spare;
    char *at = buffer_room(out, spare) - cell.length;
    memmove(at + before, at, cell.length);
    memset(at, ' ', before);
    memset(at + before + cell.length, ' ', spare - before);
    out->length += spare;
}

/* The gap is shared between neighbours, so that shaded cells touch. */
static void add_cell(struct buffer *out, const struct layout *layout, size_t row, size_t index,
                     bool leftmost)
{
    const struct sheet *sheet = layout->sheet;
    const char *colour = !layout->colour         ? NULL
                         : is_header(sheet, row) ? BOLD
                         : sheet->colour_of      ? sheet->colour_of(sheet->context, row, index)
                                                 : NULL;
    if (colour)
        buffer_add_string(out, colour);
    if (!leftmost)
        buffer_add_byte(out, ' ');
    add_padded(out, layout, row, index);
    buffer_add_byte(out, ' ');
    if (colour)
        buffer_add_string(out, "\033[m");
}

static void add_line(struct buffer *out, const void *context, size_t row)
{
    const struct layout *layout = context;
    size_t start = out->length;
    for (size_t i = 0; i < layout->end; i++)
        if (layout->columns[i].width && (i < layout->sheet->fixed || i >= layout->first))
            add_cell(out, layout, row, i, out->length == start);
    while (out->length > start && out->data[out->length - 1] == ' ')
        out->length--;
    buffer_add_byte(out, '\n');
}

/* A column without a header, such as an interval's, stays with the one before it. */
static size_t next_headed(const struct sheet *sheet, size_t column)
{
    struct buffer header = {0};
    while (++column < sheet->columns) {
        sheet->add_cell(&header, sheet->context, 0, column);
        if (header.length)
            break;
    }
    buffer_free(&header);
    return MINIMUM(column, sheet->columns);
}

static size_t end_of_block(const struct layout *layout)
{
    const struct sheet *sheet = layout->sheet;
    if (!sheet->most_width)
        return sheet->columns;
    size_t fixed = room_for(layout, 0, sheet->fixed), end = next_headed(sheet, layout->first);
    /* Beside keys that fill the line by themselves, more blocks would not help. */
    if (fixed + room_for(layout, layout->first, end) > sheet->most_width)
        return sheet->columns;
    for (size_t next; end < sheet->columns; end = next) {
        next = next_headed(sheet, end);
        if (fixed + room_for(layout, layout->first, next) > sheet->most_width + 1)
            break;
    }
    return end;
}

void write_sheet(struct output *output, const struct sheet *sheet, const struct style *style)
{
    struct layout layout = measure(sheet, style->jobs);
    layout.colour = style->colour;
    layout.end = sheet->fixed;
    do {
        if (layout.end > sheet->fixed)
            buffer_add_byte(&output->pending, '\n');
        layout.first = layout.end;
        layout.end = end_of_block(&layout);
        write_items(output, style->jobs, sheet->rows, sheet->columns, add_line, &layout);
    } while (layout.end < sheet->columns);
    free(layout.columns);
}
