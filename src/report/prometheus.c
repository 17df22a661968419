/* Prometheus's text format, as node_exporter's textfile collector reads it. */
#include "report/chunks.h"
#include "report/notation.h"

#include <stdlib.h>

enum end { VALUE, LOW, HIGH };

/* The series of one name, which must stand together. */
struct series_family {
    struct writing writing;
    struct buffer name, tags;
    size_t first;  /* the first choice with the name, or the grid's column */
    enum end end;  /* of a report's results */
    bool numbered; /* a grid's keys do not tell its rows apart */
};

static void add_label_text(struct buffer *out, struct text text)
{
    static const char *const escapes[128] = {['\n'] = "\\n", ['"'] = "\\\"", ['\\'] = "\\\\"};
    add_escaped(out, text, escapes);
}

static void add_identifier(struct buffer *out, struct text name)
{
    for (size_t i = 0; i < name.length; i++) {
        char c = lower_case(name.data[i]);
        if (is_digit(c) || (c >= 'a' && c <= 'z'))
            buffer_add_byte(out, c);
        else if (out->length && out->data[out->length - 1] != '_')
            buffer_add_byte(out, '_');
    }
}

static struct text add_label_name(struct dictionary *taken, struct text name)
{
    struct buffer label = {0};
    if (name.length && is_digit(name.data[0]))
        buffer_add_string(&label, "by_");
    add_identifier(&label, name);
    if (!label.length || is_digit(label.data[0])) {
        label.length = 0;
        buffer_add_string(&label, "by");
    }
    name = add_distinct_name(taken, buffer_text(&label));
    buffer_free(&label);
    return name;
}

static void add_label(struct buffer *out, struct text name, struct key value)
{
    buffer_add(out, name);
    buffer_add_string(out, "=\"");
    add_key(out, value, add_label_text);
    buffer_add_string(out, "\",");
}

/* `own` is the label that the format adds itself. The other two belong to other types of metric. */
static void start_labels(struct series_family *family, struct dictionary *taken, const char *own)
{
    const char *reserved[] = {own, "le", "quantile"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        dictionary_add(taken, text_of(reserved[i]));
    const struct style *style = family->writing.style;
    for (size_t i = 0; i < style->tag_count; i++)
        add_label(&family->tags, add_label_name(taken, style->tags[i].name),
                  text_key(style->tags[i].value));
}

static void start_series(struct buffer *out, const struct series_family *family)
{
    buffer_add(out, buffer_text(&family->name));
    buffer_add_byte(out, '{');
    buffer_add(out, buffer_text(&family->tags));
}

static void end_series(struct buffer *out, const struct series_family *family, double value,
                       enum grid_kind kind)
{
    bool labelled = out->data[--out->length] == ',';
    buffer_add_string(out, labelled ? "} " : " ");
    if (isfinite(value))
        add_value(out, value, kind, family->writing.style->digits);
    else
        buffer_add_string(out, isnan(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf");
    buffer_add_byte(out, '\n');
}

static void add_family_header(struct buffer *out, struct series_family *family, const char *lead,
                              const char *meaning)
{
    const char *name = buffer_string(&family->name);
    buffer_printf(out, "# HELP %s %s%s\n# TYPE %s gauge\n", name, lead, meaning, name);
}

static void add_result(struct buffer *out, const struct series_family *family,
                       const struct section *section, size_t place)
{
    const struct report *report = family->writing.report;
    const struct result *result = &section->results[place];
    const struct choice *choice = &report->choices[result->choice];
    if (!is_printed(report, section, result) || (family->end != VALUE && !section->intervals))
        return;
    start_series(out, family);
    for (size_t i = 0; i < report->key_count; i++)
        add_label(out, family->writing.names[i], section->keys[i]);
    if (names_a_class(choice))
        add_label(out, text_of("class"), text_key(result_class_name(report, result)));
    double value = family->end == VALUE ? result->value
                   : family->end == LOW ? section->intervals[place].low
                                        : section->intervals[place].high;
    end_series(out, family, value, kind_of_metric(choice->metric));
}

static bool same_name(const struct choice *a, const struct choice *b)
{
    return a->metric == b->metric && !strcmp(a->name, b->name);
}

static void add_section(struct buffer *out, const void *context, size_t index)
{
    const struct series_family *family = context;
    const struct report *report = family->writing.report;
    const struct section *section = &report->sections[index];
    for (size_t i = family->first; i < report->choice_count; i++)
        if (same_name(&report->choices[i], &report->choices[family->first]))
            for (struct result_range at = results_of_choice(section, i); at.first < at.end;
                 at.first++)
                add_result(out, family, section, at.first);
}

static bool starts_family(const struct report *report, size_t choice)
{
    for (size_t i = 0; i < choice; i++)
        if (!report->choices[i].hidden && same_name(&report->choices[i], &report->choices[choice]))
            return false;
    return !report->choices[choice].hidden;
}

static void write_choice(struct output *output, struct series_family *family)
{
    static const char *const suffixes[] = {"", "_low", "_high"};
    static const char *const leads[] = {"",
                                        "the interval's lower end: ", "the interval's upper end: "};
    const struct report *report = family->writing.report;
    const struct choice *choice = &report->choices[family->first];
    enum end last = report->confidence && !(choice->metric->traits & OF_THE_RUN) ? HIGH : VALUE;
    for (family->end = VALUE; family->end <= last; family->end++) {
        family->name.length = 0;
        buffer_printf(&family->name, "mleval_%s%s", choice->name, suffixes[family->end]);
        add_family_header(&output->pending, family, leads[family->end], choice->metric->meaning);
        write_items(output, family->writing.style->jobs, report->section_count,
                    results_per_section(report) / report->choice_count + 1, add_section, family);
    }
}

static void finish(struct series_family *family, struct text *names, struct dictionary *taken)
{
    buffer_free(&family->name);
    buffer_free(&family->tags);
    free(names);
    dictionary_free(taken);
}

static void write_report(struct output *output, const struct report *report,
                         const struct style *style)
{
    struct dictionary taken = {0};
    struct text *names = allocate(report->key_count, sizeof *names);
    struct series_family family = {.writing = {.report = report, .style = style, .names = names}};
    start_labels(&family, &taken, "class");
    for (size_t i = 0; i < report->key_count; i++)
        names[i] = add_label_name(&taken, report->key_names[i]);
    for (family.first = 0; family.first < report->choice_count; family.first++)
        if (starts_family(report, family.first))
            write_choice(output, &family);
    finish(&family, names, &taken);
}

static void add_row(struct buffer *out, const void *context, size_t row)
{
    const struct series_family *family = context;
    const struct grid *grid = family->writing.grid;
    start_series(out, family);
    for (size_t i = 0; i < grid->column_count; i++)
        if (grid->columns[i].kind == GRID_KEYS)
            add_label(out, family->writing.names[i], grid->columns[i].keys[row]);
    if (family->numbered) {
        buffer_add_string(out, "row=\"");
        add_value(out, (double)row + 1, GRID_COUNTS, 0);
        buffer_add_string(out, "\",");
    }
    const struct grid_column *column = &grid->columns[family->first];
    end_series(out, family, column->numbers[row], column->kind);
}

/* Rows with the same keys, such as a curve's points, stand together. */
static bool repeats_keys(const struct grid *grid)
{
    for (size_t row = 1; row < grid->rows; row++) {
        bool same = true;
        for (const struct grid_column *c = grid->columns; c < grid->columns + grid->column_count;
             c++)
            if (c->kind == GRID_KEYS)
                same &= text_equal(key_text(c->keys[row]), key_text(c->keys[row - 1]));
        if (same)
            return true;
    }
    return false;
}

static void write_column(struct output *output, struct series_family *family)
{
    const struct grid *grid = family->writing.grid;
    struct text column = grid->columns[family->first].name;
    family->name.length = 0;
    buffer_add_string(&family->name, "mleval_");
    add_identifier(&family->name, text_of(grid->name));
    /* Only histograms and summaries may end in _count. */
    if (!text_equal(column, text_of("count"))) {
        buffer_add_byte(&family->name, '_');
        add_identifier(&family->name, column);
    }
    add_family_header(&output->pending, family, "a column of the table: ", grid->name);
    write_items(output, family->writing.style->jobs, grid->rows, 2, add_row, family);
}

static void write_grid(struct output *output, const struct grid *grid, const struct style *style)
{
    struct dictionary taken = {0};
    struct text *names = allocate(grid->column_count, sizeof *names);
    struct series_family family = {.writing = {.grid = grid, .style = style, .names = names},
                                   .numbered = repeats_keys(grid)};
    start_labels(&family, &taken, "row");
    for (size_t i = grid->column_count; i-- > 0;)
        if (grid->columns[i].kind == GRID_KEYS)
            names[i] = add_label_name(&taken, grid->columns[i].name);
    for (family.first = 0; family.first < grid->column_count; family.first++)
        if (grid->columns[family.first].kind != GRID_KEYS)
            write_column(output, &family);
    finish(&family, names, &taken);
}

const struct format prometheus_format = {"prometheus", write_report, write_grid};
