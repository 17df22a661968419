/* One object. The whole input's results are at its top, whether or not there are groups. */
#include "report/chunks.h"
#include "report/json_syntax.h"
#include "report/notation.h"

#include <stdlib.h>

/* The parts of a section. Each holds one thing about each result. */
enum part { VALUES, INTERVALS, REASONS };

struct section_writing {
    const struct report *report;
    const struct section *section;
    int digits;
    enum part part;
};

static void add_interval(struct buffer *out, struct interval interval, enum grid_kind kind,
                         int digits)
{
    buffer_add_string(out, "{\"low\": ");
    json_number(out, interval.low, kind, digits);
    buffer_add_string(out, ", \"high\": ");
    json_number(out, interval.high, kind, digits);
    const char *remark = interval.reason ? interval.reason : interval.method;
    if (remark) {
        json_name(out, " ", text_of(interval.reason ? "reason" : "method"));
        json_quote(out, text_of(remark));
    }
    buffer_add_byte(out, '}');
}

static void add_member(struct buffer *out, const char *gap, const struct section_writing *writing,
                       size_t place)
{
    const struct result *result = &writing->section->results[place];
    const struct choice *choice = &writing->report->choices[result->choice];
    if (!is_printed(writing->report, writing->section, result) ||
        (writing->part == INTERVALS && choice->metric->traits & OF_THE_RUN) ||
        (writing->part == REASONS && !(isnan(result->value) && result->reason)))
        return;
    json_name(out, gap, text_of(choice->name));
    enum grid_kind kind = kind_of_metric(choice->metric);
    if (writing->part == VALUES)
        json_number(out, result->value, kind, writing->digits);
    else if (writing->part == INTERVALS)
        add_interval(out, writing->section->intervals[place], kind, writing->digits);
    else
        json_quote(out, text_of(result->reason));
}

static bool same_class(const struct report *report, const struct result *a, const struct result *b)
{
    return a->class == b->class &&
           (a->class != UINT32_MAX ||
            text_equal(result_class_name(report, a), result_class_name(report, b)));
}

static const struct result *lowest_class(const struct section *section,
                                         const struct result_range *queues, size_t count)
{
    const struct result *lowest = NULL;
    for (size_t i = 0; i < count; i++)
        if (queues[i].first < queues[i].end &&
            (!lowest || section->results[queues[i].first].class < lowest->class))
            lowest = &section->results[queues[i].first];
    return lowest;
}

/* Each choice's results are in class order, so merging them gives one object for each class. */
static void add_classes(struct buffer *out, const char *gap, const struct section_writing *writing)
{
    const struct report *report = writing->report;
    const struct section *section = writing->section;
    struct result_range *queues = NULL;
    size_t count = 0, capacity = 0;
    for (size_t i = 0; i < report->choice_count; i++) {
        if (names_a_class(&report->choices[i])) {
            RESERVE(queues, capacity, count + 1);
            queues[count++] = results_of_choice(section, i);
        }
    }
    for (const struct result *lowest; (lowest = lowest_class(section, queues, count));) {
        size_t start = json_open(out, gap, result_class_name(report, lowest));
        for (struct result_range *queue = queues; queue < queues + count; queue++)
            if (queue->first < queue->end &&
                same_class(report, &section->results[queue->first], lowest))
                add_member(out, " ", writing, queue->first++);
        json_close(out, " ", start);
    }
    free(queues);
}

static void add_metrics_and_classes(struct buffer *out, const char *gap,
                                    const struct section_writing *writing)
{
    const struct section *section = writing->section;
    bool has_classes = false;
    size_t start = json_open(out, gap, text_of("metrics"));
    for (size_t place = 0; place < section->count; place++) {
        if (names_a_class(&writing->report->choices[section->results[place].choice]))
            has_classes = true;
        else
            add_member(out, json_deeper(gap), writing, place);
    }
    json_close(out, gap, start);
    if (has_classes) {
        start = json_open(out, gap, text_of("classes"));
        add_classes(out, json_deeper(gap), writing);
        json_close(out, gap, start);
    }
}

static void add_part(struct buffer *out, const char *gap, const char *name,
                     struct section_writing writing, enum part part)
{
    writing.part = part;
    size_t start = json_open(out, gap, text_of(name));
    add_metrics_and_classes(out, json_deeper(gap), &writing);
    json_close(out, gap, start);
}

static bool has_undefined(const struct section *section)
{
    for (size_t place = 0; place < section->count; place++)
        if (isnan(section->results[place].value))
            return true;
    return false;
}

static void add_section(struct buffer *out, const char *gap, const struct writing *whole,
                        const struct section *section)
{
    struct section_writing writing = {whole->report, section, whole->style->digits, VALUES};
    add_metrics_and_classes(out, gap, &writing);
    if (section->intervals)
        add_part(out, gap, "intervals", writing, INTERVALS);
    if (has_undefined(section))
        add_part(out, gap, "undefined", writing, REASONS);
}

static void start_element(struct buffer *out, size_t index)
{
    buffer_add_string(out, index ? ",\n    {" : "\n    {");
}

static void add_group(struct buffer *out, const void *context, size_t index)
{
    const struct writing *writing = context;
    const struct section *section = &writing->report->sections[index];
    start_element(out, index);
    size_t start = json_open(out, " ", text_of("group"));
    for (size_t i = 0; i < writing->report->key_count; i++) {
        json_name(out, " ", writing->names[i]);
        json_key(out, section->keys[i]);
    }
    json_close(out, " ", start);
    add_section(out, " ", writing, section);
    buffer_add_byte(out, '}');
}

static void add_matrix_cell(struct buffer *out, const void *context, size_t index)
{
    const struct writing *writing = context;
    const struct confusion *matrix = writing->report->matrix;
    const struct cell *cell = &matrix->cells[index];
    start_element(out, index);
    buffer_add_string(out, "\"actual\": ");
    json_quote(out, writing->report->class_names[matrix->classes[cell->actual]]);
    buffer_add_string(out, ", \"predicted\": ");
    json_quote(out, writing->report->class_names[matrix->classes[cell->predicted]]);
    buffer_add_string(out, ", \"count\": ");
    json_number(out, cell->weight, GRID_COUNTS, writing->style->digits);
    buffer_add_byte(out, '}');
}

#define TOP "\n  "

static void write_array(struct output *output, const char *name, size_t count, size_t values,
                        item_writer *add_element, const struct writing *writing)
{
    buffer_printf(&output->pending, "," TOP "\"%s\": [", name);
    write_items(output, writing->style->jobs, count, values, add_element, writing);
    buffer_add_string(&output->pending, TOP "]");
}

static void open_document(struct buffer *out, const char *name, const char *value,
                          const struct style *style)
{
    buffer_printf(out, "{" TOP "\"%s\": \"%s\"", name, value);
    size_t start = json_open(out, TOP, text_of("tags"));
    for (size_t i = 0; i < style->tag_count; i++) {
        json_name(out, " ", style->tags[i].name);
        json_quote(out, style->tags[i].value);
    }
    json_close(out, " ", start);
}

static void add_settings(struct buffer *out, const struct report *report)
{
    size_t start = json_open(out, TOP, text_of("columns"));
    for (size_t i = 0; i < report->used_count; i++) {
        json_name(out, " ", text_of(report->used[i].role));
        json_quote(out, report->used[i].name);
    }
    json_close(out, " ", start);
    if (report->positive < report->class_count) {
        json_name(out, TOP, text_of("positive"));
        json_quote(out, report->class_names[report->positive]);
    }
    if (report->confidence) {
        json_name(out, TOP, text_of("confidence"));
        json_number(out, report->confidence, GRID_NUMBERS, 0);
    }
}

static void write_report(struct output *output, const struct report *report,
                         const struct style *style)
{
    struct dictionary names = {0};
    for (size_t i = 0; i < report->key_count; i++)
        add_distinct_name(&names, report->key_names[i]);
    struct writing writing = {.report = report, .style = style, .names = names.texts};
    open_document(&output->pending, "command", report->command, style);
    add_settings(&output->pending, report);
    add_section(&output->pending, TOP, &writing, whole_input(report));
    if (report->matrix)
        write_array(output, "matrix", report->matrix->cell_count, 3, add_matrix_cell, &writing);
    if (report->key_count)
        write_array(output, "groups", report->section_count - 1, results_per_section(report),
                    add_group, &writing);
    buffer_add_string(&output->pending, "\n}\n");
    dictionary_free(&names);
}

static void add_row(struct buffer *out, const void *context, size_t row)
{
    const struct writing *writing = context;
    start_element(out, row);
    for (size_t i = 0; i < writing->grid->column_count; i++) {
        const struct grid_column *column = &writing->grid->columns[i];
        json_name(out, " ", writing->names[i]);
        if (column->kind == GRID_KEYS)
            json_key(out, column->keys[row]);
        else
            json_number(out, column->numbers[row], column->kind, writing->style->digits);
    }
    buffer_add_byte(out, '}');
}

static void write_grid(struct output *output, const struct grid *grid, const struct style *style)
{
    struct dictionary taken = {0};
    struct text *names = distinct_column_names(grid, &taken);
    open_document(&output->pending, "table", grid->name, style);
    write_array(output, "rows", grid->rows, grid->column_count, add_row,
                &(struct writing){.grid = grid, .style = style, .names = names});
    buffer_add_string(&output->pending, "\n}\n");
    free(names);
    dictionary_free(&taken);
}

const struct format json_format = {"json", write_report, write_grid};
