/* One header and one value a row, with no cell empty. */
#include "input/number.h"
#include "report/chunks.h"
#include "report/notation.h"

#include <stdlib.h>

static void add_cell_text(struct buffer *out, struct text text)
{
    static const char *const escapes[128] = {
        ['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r", ['\\'] = "\\\\", ['\0'] = "\\0"};
    add_escaped(out, text, escapes);
}

/* A spreadsheet takes off a leading quote, and so would uncover a formula behind it. */
static bool could_run_as_formula(struct text text)
{
    double number;
    text = text_trim(text);
    if (!text.length)
        return false;
    if (text.data[0] == '+' || text.data[0] == '-')
        return text.length > 1 && !parse_number(text, '.', &number);
    return text.data[0] == '=' || text.data[0] == '@' || text.data[0] == '"';
}

static void add_cell(struct buffer *out, struct key key, char end)
{
    if (key.kind == KEY_TEXT && (could_run_as_formula(key.text) || is_bracketed_name(key.text)))
        buffer_add_byte(out, '\\');
    add_cell_text(out, key_text(key));
    buffer_add_byte(out, end);
}

static void add_header(struct buffer *out, const struct report *report)
{
    const char *fixed = report->confidence ? "metric\tvalue\tlow\thigh" : "metric\tvalue";
    struct dictionary names = {0};
    for (struct text rest = text_of(fixed), name; text_next_item(&rest, '\t', &name);)
        dictionary_add(&names, name);
    for (size_t i = 0; i < report->key_count; i++)
        add_cell(out, text_key(add_distinct_name(&names, report->key_names[i])), '\t');
    buffer_printf(out, "%s\n", fixed);
    dictionary_free(&names);
}

static void add_result(struct buffer *out, const struct writing *writing,
                       const struct section *section, size_t place)
{
    const struct report *report = writing->report;
    const struct result *result = &section->results[place];
    enum grid_kind kind = kind_of_metric(report->choices[result->choice].metric);
    double values[] = {result->value, section->intervals ? section->intervals[place].low : NAN,
                       section->intervals ? section->intervals[place].high : NAN};
    add_result_name(out, report, result, add_cell_text);
    for (size_t i = 0; i < (report->confidence ? COUNT_OF(values) : 1); i++) {
        buffer_add_byte(out, '\t');
        add_value(out, values[i], kind, writing->style->digits);
    }
    buffer_add_byte(out, '\n');
}

static void add_section(struct buffer *out, const void *context, size_t index)
{
    const struct writing *writing = context;
    const struct report *report = writing->report;
    const struct section *section = &report->sections[index];
    struct buffer keys = {0};
    for (size_t i = 0; i < report->key_count; i++)
        add_cell(&keys, section->keys[i], '\t');
    for (size_t place = 0; place < section->count; place++) {
        if (is_printed(report, section, &section->results[place])) {
            buffer_add(out, buffer_text(&keys));
            add_result(out, writing, section, place);
        }
    }
    buffer_free(&keys);
}

static void write_sections(struct output *output, const struct report *report,
                           const struct style *style, item_writer *add_item)
{
    write_items(output, style->jobs, report->section_count, results_per_section(report), add_item,
                &(struct writing){.report = report, .style = style});
}

static void write_report(struct output *output, const struct report *report,
                         const struct style *style)
{
    add_header(&output->pending, report);
    write_sections(output, report, style, add_section);
}

static void add_row(struct buffer *out, const void *context, size_t row)
{
    const struct writing *writing = context;
    for (size_t i = 0; i < writing->grid->column_count; i++) {
        const struct grid_column *column = &writing->grid->columns[i];
        if (column->kind == GRID_KEYS) {
            add_cell(out, column->keys[row], '\t');
        } else {
            add_value(out, column->numbers[row], column->kind, writing->style->digits);
            buffer_add_byte(out, '\t');
        }
    }
    out->data[out->length - 1] = '\n';
}

static void write_rows(struct output *output, const struct grid *grid, const struct style *style)
{
    write_items(output, style->jobs, grid->rows, grid->column_count, add_row,
                &(struct writing){.grid = grid, .style = style});
}

static void write_grid(struct output *output, const struct grid *grid, const struct style *style)
{
    struct dictionary taken = {0};
    struct text *names = distinct_column_names(grid, &taken);
    for (size_t i = 0; i < grid->column_count; i++)
        add_cell(&output->pending, text_key(names[i]), i + 1 < grid->column_count ? '\t' : '\n');
    free(names);
    dictionary_free(&taken);
    write_rows(output, grid, style);
}

const struct format tsv_format = {"tsv", write_report, write_grid};

static void add_bare_values(struct buffer *out, const void *context, size_t index)
{
    const struct writing *writing = context;
    const struct section *section = &writing->report->sections[index];
    for (size_t place = 0; place < section->count; place++) {
        const struct result *result = &section->results[place];
        const struct choice *choice = &writing->report->choices[result->choice];
        if (!choice->hidden) {
            add_value(out, result->value, kind_of_metric(choice->metric), writing->style->digits);
            buffer_add_byte(out, '\n');
        }
    }
}

static void write_bare_report(struct output *output, const struct report *report,
                              const struct style *style)
{
    write_sections(output, report, style, add_bare_values);
}

const struct format bare_format = {"bare", write_bare_report, write_rows};
