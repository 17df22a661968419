#include "input/head.h"

#include "input/bounds.h"
#include "input/index.h"
#include "input/survey.h"

#include <stdlib.h>

#define MARKDOWN_FENCE "```"

/* Excel's way to state the separator. */
static void take_separator_line(struct survey *survey)
{
    struct text line = first_line_of(survey->text);
    struct text rest = text_after(line, text_starts_with(line, "\""));
    if (rest.length < 6 || !text_equal_caseless((struct text){rest.data, 4}, text_of("sep=")) ||
        is_line_end(rest.data[4]) || rest.data[4] == '"' || !is_empty_line(text_after(rest, 5)))
        return;
    if (!survey->separator)
        survey->separator = rest.data[4];
    survey->text = text_after(survey->text, line.length);
}

static bool occurs_as_value(const struct survey *survey, struct text name)
{
    for (size_t i = 0; i < survey->sample.count; i++) {
        const struct record *row = &survey->sample.rows[i];
        for (size_t field = 0; field < row->count; field++)
            if (text_equal_caseless(name, record_cell(row, field)) &&
                !have_same_cells(row, &survey->first))
                return true;
    }
    return false;
}

/* Under the header `a,b`, the row `a,b` is data if a and b are classes. */
static bool may_be_a_row(const struct survey *survey)
{
    const struct record *header = &survey->first;
    if (count_numerals(header) == header->count)
        return true;
    if (header->count == 1)
        return record_cell(header, 0).length == 1;
    /* A wider header cannot come about by chance. */
    if (header->count > MAX_WISHES)
        return false;
    for (size_t i = 0; i < header->count; i++)
        if (!occurs_as_value(survey, record_cell(header, i)))
            return false;
    return true;
}

/* A header is known by its names, unless a # comes before them. */
static void learn_filler(struct head *head, const struct survey *survey, struct text above)
{
    filler_start(&head->filler, &head->dialect);
    while (above.length) {
        struct text line = first_line_of(above);
        if (line.data == survey->header.data)
            line = survey->header;
        if (line.data != survey->header.data || line.data != survey->first.line.data)
            filler_add_line(&head->filler, line);
        if (text_starts_with(line, MARKDOWN_FENCE))
            filler_add_line(&head->filler, text_of(MARKDOWN_FENCE));
        above = text_after(above, line.length);
    }
    if (survey->header.length && !may_be_a_row(survey))
        filler_add_names(&head->filler, &head->dialect, &survey->first);
    filler_finish(&head->filler);
}

/* As in 1.234 and -123.456, but not 0.125. */
static bool may_be_thousands(struct text numeral)
{
    numeral = text_after(numeral, numeral.data[0] == '-');
    return numeral.length >= 5 && numeral.length <= 7 && numeral.data[0] != '0' &&
           numeral.data[numeral.length - 4] == '.' &&
           is_whole_numeral(text_after(numeral, numeral.length - 3));
}

/* Where commas mark decimals, spreadsheets group digits with points. */
static bool points_may_group(const struct row_sample *sample)
{
    bool any = false;
    for (const struct record *row = sample->rows; row < sample->rows + sample->count; row++)
        for (size_t field = 0; field < row->count; field++) {
            struct text cell = record_cell(row, field);
            if (!memchr(cell.data, '.', cell.length) || !is_numeral(cell))
                continue;
            if (!may_be_thousands(cell))
                return false;
            any = true;
        }
    return any;
}

static void choose_marks(struct dialect *dialect, const struct survey *survey)
{
    const struct input_options *options = survey->options;
    bool either = dialect->separator == ';' && dialect->named > 1 && !options->decimal_point;
    dialect->decimal_comma = options->decimal_comma || either;
    dialect->decimal_point =
        options->decimal_point ||
        !(options->decimal_comma || (either && points_may_group(&survey->sample)));
}

static void adopt(struct head *head, const struct survey *survey, struct text bytes)
{
    const struct input_options *options = survey->options;
    const struct row_sample *sample = &survey->sample;
    struct dialect *dialect = &head->dialect;
    *dialect = survey->dialect;
    choose_marks(dialect, survey);
    dialect->keeps_blank = options->by_position && dialect->named == 1 && !dialect->ragged;

    struct text above = text_between(bytes.data, survey->body.data);
    buffer_add(&head->above, above);
    struct text header = survey->header;
    if (header.data == without_mark(bytes).data)
        header = text_between(bytes.data, header.data + header.length);
    head->header = (struct text){buffer_text(&head->above).data + (header.data - bytes.data),
                                 options->no_header ? 0 : header.length};
    learn_filler(head, survey, without_mark(above));
    for (size_t i = 0; i < sample->count; i++)
        head->row_bytes += sample->rows[i].line.length;
    head->row_bytes /= MAXIMUM(sample->count, 1);
}

static struct text whole_lines(struct text bytes)
{
    while (bytes.length && !count_lines((struct text){bytes.data + bytes.length - 1, 1}))
        bytes.length--;
    return bytes;
}

static bool read_as(struct head *head, bool backslash, struct text bytes,
                    const struct source *source, const struct input_options *options,
                    struct error *error)
{
    struct survey *survey = allocate_zeroed(1, sizeof *survey);
    survey->options = options;
    survey->text = whole_lines(without_mark(bytes));
    survey->separator = options->separator;
    survey->dialect.backslash = backslash;
    survey->error = error;
    take_separator_line(survey);
    bool ok =
        is_empty_line(survey->text) ||
        (options->no_header ? survey_without_header : survey_with_header)(survey, &head->names);
    if (!ok)
        error_prepend(error, "%s:%zu: ", source->name,
                      1 + count_lines(text_between(bytes.data, survey->fault)));
    else if (head->names.count)
        adopt(head, survey, bytes);
    record_free(&survey->first);
    sample_free(&survey->sample);
    free(survey);
    return ok;
}

static bool has_sound_rows(const struct head *head, struct text bytes, bool ends_file)
{
    struct index index = {0};
    if (head->names.count)
        index_build(&index, &(struct region){&head->dialect, &head->filler, bytes.data,
                                             head->above.length, bytes.length, ends_file});
    index_free(&index);
    return !index.extent.failed;
}

static bool has_escaped_quote(struct text bytes)
{
    const char *backslash = memchr(bytes.data, '\\', bytes.length);
    return backslash &&
           memmem(backslash, bytes.length - (size_t)(backslash - bytes.data), "\\\"", 2);
}

bool head_read(struct head *head, struct text bytes, bool ends_file, const struct source *source,
               const struct input_options *options, struct error *error)
{
    bool detect = options->escape == ESCAPE_DETECT;
    bool backslash = detect ? source->from_spark : options->escape == ESCAPE_BACKSLASH;
    bool ok = read_as(head, backslash, bytes, source, options, error);
    if (!detect || !has_escaped_quote(bytes) || (ok && has_sound_rows(head, bytes, ends_file)))
        return ok;

    struct head other = {0};
    struct error ignored;
    if (!read_as(&other, !backslash, bytes, source, options, &ignored) ||
        !has_sound_rows(&other, bytes, ends_file)) {
        head_free(&other);
        return ok;
    }
    head_free(head);
    *head = other;
    return true;
}

bool head_suits(const struct head *head, struct text bytes, struct record *scratch)
{
    struct text above = buffer_text(&head->above);
    if (!head->row_bytes || bytes.length <= above.length ||
        !text_equal(above, (struct text){bytes.data, above.length}) || has_escaped_quote(bytes))
        return false;
    struct text body = text_after(bytes, above.length);
    if (!above.length && (body.data[0] == '#' || head->dialect.width == 1))
        return false;
    return record_read(scratch, &head->dialect, body) == RECORD_WHOLE &&
           scratch->count == head->dialect.width;
}

void head_free(struct head *head)
{
    filler_free(&head->filler);
    names_free(&head->names);
    buffer_free(&head->above);
    *head = (struct head){0};
}
