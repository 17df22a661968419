/* The text report's tables of results. Each value has a second column, for its interval. */
#include "base/unicode.h"
#include "report/notation.h"
#include "report/text_parts.h"

#include <stdlib.h>

#define NOWHERE SIZE_MAX

static const char *const average_names[] = {
    [SCOPE_MACRO] = "(macro)", [SCOPE_MICRO] = "(micro)", [SCOPE_WEIGHTED] = "(weighted)"};

/* A row of the class table: a class, or one of the averages. */
struct class_row {
    const struct section *section;
    uint32_t class;
    enum scope scope;
};

struct result_table {
    const struct page *page;
    size_t *choices, count;
    size_t keys, columns_per_value;
    struct class_row *rows;
    size_t row_count, row_capacity;
};

static size_t find_choice(const struct report *report, const struct metric *metric,
                          enum scope scope)
{
    for (size_t i = 0; i < report->choice_count; i++)
        if (report->choices[i].metric == metric && report->choices[i].scope == scope &&
            !report->choices[i].hidden)
            return i;
    return NOWHERE;
}

static bool has_results(const struct section *section, size_t choice)
{
    struct result_range places = results_of_choice(section, choice);
    return places.first < places.end;
}

static bool is_anywhere(const struct report *report, size_t choice)
{
    for (size_t i = report->section_count; i-- > 0;)
        if (has_results(&report->sections[i], choice))
            return true;
    return false;
}

static bool is_default_report(const struct report *report)
{
    for (const struct choice *c = report->choices; c < report->choices + report->choice_count; c++)
        if (!c->hidden && !(c->metric->traits & OF_THE_RUN) &&
            !(c->optional && c->metric->traits & BY_DEFAULT))
            return false;
    return true;
}

static unsigned showing_of(const struct page *page, const struct choice *choice)
{
    if (choice->scope == SCOPE_EACH_CLASS)
        return IN_CLASS_TABLE;
    if (page->classes_by_group ||
        find_choice(page->report, choice->metric, SCOPE_EACH_CLASS) == NOWHERE)
        return IN_SUMMARY;
    /* The positive class's support is no headline, and the class table has it. */
    if (choice->scope == SCOPE_POSITIVE && choice->optional && choice->metric->traits & A_COUNT)
        return 0;
    return choice->scope >= SCOPE_MACRO ? IN_CLASS_TABLE : IN_SUMMARY;
}

/* By default, the groups get a row each with the main figures; what is asked for is all shown. */
void plan_tables(struct page *page)
{
    const struct report *report = page->report;
    page->classes_by_group = report->key_count && !is_default_report(report);
    page->showing = allocate_zeroed(report->choice_count, sizeof *page->showing);
    unsigned *last_macro = NULL;
    for (size_t i = 0; i < report->choice_count; i++) {
        const struct choice *choice = &report->choices[i];
        if (choice->hidden || !is_anywhere(report, i))
            continue;
        page->showing[i] = showing_of(page, choice);
        page->abridged |=
            page->showing[i] == IN_CLASS_TABLE && report->key_count && !page->classes_by_group;
        if (choice->scope == SCOPE_MACRO)
            last_macro = &page->showing[i];
    }
    if (last_macro && report->key_count && report->positive >= report->class_count)
        *last_macro |= IN_SUMMARY;
}

static struct result_table start_table(const struct page *page, enum showing showing)
{
    const struct report *report = page->report;
    struct result_table table = {.page = page, .columns_per_value = report->confidence ? 2 : 1};
    table.choices = allocate(report->choice_count, sizeof *table.choices);
    for (size_t i = 0; i < report->choice_count; i++)
        if (page->showing[i] & showing &&
            (showing == IN_SUMMARY || report->choices[i].scope == SCOPE_EACH_CLASS))
            table.choices[table.count++] = i;
    return table;
}

static void finish_table(struct page *page, struct result_table *table, struct sheet sheet)
{
    if (table->count) {
        sheet.context = table;
        begin_part(page);
        write_sheet(page->output, &sheet, page->style);
    }
    free(table->choices);
    free(table->rows);
}

/* Appends the first of the results, if there are any, or its interval. */
static enum alignment add_figure(struct buffer *out, const struct page *page,
                                 const struct section *section, struct result_range places,
                                 bool of_interval)
{
    if (places.first == places.end)
        return WORDS;
    const struct result *result = &section->results[places.first];
    enum grid_kind kind = kind_of_metric(page->report->choices[result->choice].metric);
    if (!of_interval) {
        add_readable(out, result->value, kind, page->style->digits);
        return NUMBERS;
    }
    const struct interval *interval = section->intervals ? &section->intervals[places.first] : NULL;
    if (interval && !(isnan(interval->low) && isnan(interval->high)))
        add_readable_interval(out, interval->low, interval->high, kind, page->style->digits);
    return WORDS;
}

static void add_choice_name(struct buffer *out, const struct report *report, size_t choice)
{
    const struct section *whole = whole_input(report);
    struct result_range places = results_of_choice(whole, choice);
    if (report->choices[choice].scope == SCOPE_ONE_CLASS && places.first < places.end)
        add_result_name(out, report, &whole->results[places.first], buffer_add_printable);
    else
        buffer_add_string(out, report->choices[choice].name);
}

static enum alignment add_list_cell(struct buffer *out, const void *context, size_t row,
                                    size_t column)
{
    const struct result_table *table = context;
    const struct section *whole = whole_input(table->page->report);
    if (column)
        return add_figure(out, table->page, whole, results_of_choice(whole, table->choices[row]),
                          column == 2);
    add_choice_name(out, table->page->report, table->choices[row]);
    return WORDS;
}

/* The two tables with a header have keys on the left; `section` is NULL in the header. */
static enum alignment add_key_cell(struct buffer *out, const struct report *report,
                                   const struct section *section, size_t column)
{
    if (section)
        add_key(out, section->keys[column], buffer_add_printable);
    else
        buffer_add_printable(out, report->key_names[column]);
    return WORDS;
}

struct value_column {
    size_t choice;
    bool of_interval;
};

static struct value_column value_column(const struct result_table *table, size_t offset)
{
    bool paired = table->columns_per_value == 2;
    return (struct value_column){table->choices[offset >> paired], offset & paired};
}

static enum alignment add_value_header(struct buffer *out, const struct report *report,
                                       struct value_column column)
{
    if (!column.of_interval)
        add_choice_name(out, report, column.choice);
    return NUMBERS;
}

static enum alignment add_group_cell(struct buffer *out, const void *context, size_t row,
                                     size_t index)
{
    const struct result_table *table = context;
    const struct report *report = table->page->report;
    const struct section *section = row ? &report->sections[row - 1] : NULL;
    if (index < table->keys)
        return add_key_cell(out, report, section, index);
    struct value_column column = value_column(table, index - table->keys);
    if (!section)
        return add_value_header(out, report, column);
    return add_figure(out, table->page, section, results_of_choice(section, column.choice),
                      column.of_interval);
}

static const char *colour_of_group(const void *context, size_t row, size_t column)
{
    (void)column;
    const struct report *report = ((const struct result_table *)context)->page->report;
    const struct section *section = &report->sections[row - 1];
    enum key_kind last = section->keys[report->key_count - 1].kind;
    return last == (report->has_folds ? KEY_MEAN : KEY_ALL) ? BOLD : NULL;
}

void write_summary(struct page *page)
{
    const struct report *report = page->report;
    struct result_table table = start_table(page, IN_SUMMARY);
    table.keys = report->key_count;
    struct sheet list = {
        .rows = table.count, .columns = 1 + table.columns_per_value, .add_cell = add_list_cell};
    struct sheet groups = {.rows = report->section_count + 1,
                           .columns = table.keys + table.count * table.columns_per_value,
                           .has_header = true,
                           .fixed = table.keys,
                           .most_width = table_width(page->style),
                           .add_cell = add_group_cell,
                           .colour_of = colour_of_group};
    finish_table(page, &table, report->key_count ? groups : list);
}

static struct result_range results_in_row(const struct report *report, const struct class_row *row,
                                          size_t choice)
{
    if (row->scope != SCOPE_EACH_CLASS) {
        size_t average = find_choice(report, report->choices[choice].metric, row->scope);
        return average == NOWHERE ? (struct result_range){0}
                                  : results_of_choice(row->section, average);
    }
    struct result_range places = results_of_choice(row->section, choice);
    places.first = place_of_class(row->section, places, row->class);
    return places;
}

static enum alignment add_class_cell(struct buffer *out, const void *context, size_t line,
                                     size_t index)
{
    const struct result_table *table = context;
    const struct report *report = table->page->report;
    const struct class_row *row = line ? &table->rows[line - 1] : NULL;
    if (index < table->keys)
        return add_key_cell(out, report, row ? row->section : NULL, index);
    if (index == table->keys) {
        if (row && row->scope == SCOPE_EACH_CLASS)
            buffer_add_printable(out, report->class_names[row->class]);
        else
            buffer_add_string(out, row ? average_names[row->scope] : "class");
        return WORDS;
    }
    struct value_column column = value_column(table, index - table->keys - 1);
    if (!row)
        return add_value_header(out, report, column);
    return add_figure(out, table->page, row->section, results_in_row(report, row, column.choice),
                      column.of_interval);
}

static void add_class_row(struct result_table *table, struct class_row row)
{
    RESERVE(table->rows, table->row_capacity, table->row_count + 1);
    table->rows[table->row_count++] = row;
}

static void add_class_rows(struct result_table *table, const struct section *section)
{
    struct result_range most = {0};
    for (size_t i = 0; i < table->count; i++) {
        struct result_range places = results_of_choice(section, table->choices[i]);
        if (places.end - places.first > most.end - most.first)
            most = places;
    }
    for (size_t place = most.first; place < most.end; place++)
        add_class_row(table,
                      (struct class_row){section, section->results[place].class, SCOPE_EACH_CLASS});
}

static void add_average_rows(struct result_table *table)
{
    const struct report *report = table->page->report;
    for (enum scope scope = SCOPE_MACRO; scope <= SCOPE_WEIGHTED; scope++) {
        bool shown = false;
        for (size_t i = 0; i < report->choice_count; i++)
            shown |= report->choices[i].scope == scope && table->page->showing[i] & IN_CLASS_TABLE;
        if (shown)
            add_class_row(table, (struct class_row){whole_input(report), 0, scope});
    }
}

void write_class_table(struct page *page)
{
    const struct report *report = page->report;
    struct result_table table = start_table(page, IN_CLASS_TABLE);
    table.keys = page->classes_by_group ? report->key_count : 0;
    for (size_t i = table.keys ? 0 : report->section_count - 1; i < report->section_count; i++)
        add_class_rows(&table, &report->sections[i]);
    add_average_rows(&table);
    finish_table(page, &table,
                 (struct sheet){.rows = table.row_count + 1,
                                .columns = table.keys + 1 + table.count * table.columns_per_value,
                                .has_header = true,
                                .fixed = table.keys + 1,
                                .most_width = table_width(page->style),
                                .add_cell = add_class_cell});
}
