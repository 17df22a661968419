/* The report for people: aligned, brief and clear. */
#include "base/digits.h"
#include "base/unicode.h"
#include "report/notation.h"
#include "report/text_parts.h"

#include <stdlib.h>

enum { WIDEST_TABLE = 160 };

void begin_part(struct page *page)
{
    if (page->begun)
        buffer_add_byte(&page->output->pending, '\n');
    page->begun = true;
}

size_t table_width(const struct style *style)
{
    return style->width ? style->width : WIDEST_TABLE;
}

/* Off a terminal a paragraph stays one line, for grep and for mail readers to fold. */
void write_paragraph(struct page *page, struct text words, const char *colour)
{
    struct buffer *out = &page->output->pending, printable = {0};
    bool coloured = colour && page->style->colour;
    size_t column = 0, limit = page->style->width;
    buffer_add_printable(&printable, words);
    buffer_add_string(out, coloured ? colour : "");
    bool first = true;
    for (struct text rest = buffer_text(&printable), word; text_next_item(&rest, ' ', &word);
         first = false) {
        size_t width = display_width(word);
        bool breaks = !first && limit && column + 1 + width > limit;
        buffer_add_string(out, first ? "" : breaks ? "\n  " : " ");
        column = (first ? 0 : breaks ? 2 : column + 1) + width;
        buffer_add(out, word);
    }
    buffer_add_string(out, coloured ? "\033[m\n" : "\n");
    buffer_free(&printable);
}

static void write_lines(struct page *page, const struct buffer *lines)
{
    if (!lines->length)
        return;
    begin_part(page);
    struct text rest = {lines->data, lines->length - text_ends_with(buffer_text(lines), "\n")};
    for (struct text line; text_next_item(&rest, '\n', &line);)
        write_paragraph(page, line, NULL);
}

static void write_heading(struct page *page)
{
    const struct report *report = page->report;
    struct buffer line = {0};
    buffer_add_whole(&line, whole_input(report)->rows);
    buffer_add_string(&line, whole_input(report)->rows == 1 ? " row" : " rows");
    for (size_t i = 0; i < report->used_count; i++) {
        buffer_printf(&line, "%s %s \"", i ? "," : ";", report->used[i].role);
        buffer_add(&line, report->used[i].name);
        buffer_add_byte(&line, '"');
    }
    if (report->positive < report->class_count) {
        buffer_add_string(&line, "; positive class \"");
        buffer_add(&line, report->class_names[report->positive]);
        buffer_add_byte(&line, '"');
    }
    begin_part(page);
    write_paragraph(page, buffer_text(&line), NULL);
    buffer_free(&line);
}

static void write_report(struct output *output, const struct report *report,
                         const struct style *style)
{
    struct page page = {.output = output, .report = report, .style = style};
    plan_tables(&page);
    write_heading(&page);
    write_summary(&page);
    if (report->matrix && report->matrix->class_count <= MOST_CLASSES_IN_MATRIX)
        write_matrix(&page);
    else if (report->matrix)
        write_commonest_confusions(&page);
    write_class_table(&page);
    write_remarks(&page);
    write_lines(&page, &report->notes);
    free(page.showing);
}

struct grid_sheet {
    const struct grid *grid;
    int digits;
};

static enum alignment add_grid_cell(struct buffer *out, const void *context, size_t row,
                                    size_t index)
{
    const struct grid_sheet *sheet = context;
    const struct grid_column *column = &sheet->grid->columns[index];
    if (row == 0)
        buffer_add_printable(out, column->name);
    else if (column->kind == GRID_KEYS)
        add_key(out, column->keys[row - 1], buffer_add_printable);
    else
        add_readable(out, column->numbers[row - 1], column->kind, sheet->digits);
    return column->kind == GRID_KEYS ? WORDS : NUMBERS;
}

static void write_grid(struct output *output, const struct grid *grid, const struct style *style)
{
    struct page page = {.output = output, .style = style};
    struct sheet sheet = {.rows = grid->rows + 1,
                          .columns = grid->column_count,
                          .has_header = true,
                          .context = &(struct grid_sheet){grid, style->digits},
                          .add_cell = add_grid_cell};
    write_lines(&page, &grid->heading);
    begin_part(&page);
    write_sheet(output, &sheet, style);
    write_lines(&page, &grid->notes);
}

const struct format text_format = {"text", write_report, write_grid};
