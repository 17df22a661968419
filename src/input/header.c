/* What a header says about the rows below it, and the signs that it is no header at all. */
#include "input/columns.h"
#include "input/header_search.h"

enum { LEAST_ROWS_UNDER_UNITS = 3, LEAST_PANDAS_NAMES = 3 };

/* Markdown and SQL shells draw a line under the header. */
static void skip_underline(struct survey *survey)
{
    struct text line = first_line_of(survey->body);
    if (!memmem(line.data, line.length, "---", 3) && !memmem(line.data, line.length, "-:", 2))
        return;
    for (size_t i = 0; i < line.length; i++)
        if (!strchr("-+:| \r\n", line.data[i]) && line.data[i] != survey->dialect.separator)
            return;
    survey->body = text_after(survey->body, line.length);
    sample_read(&survey->sample, &survey->dialect, survey->body, SAMPLE_ROWS);
}

enum content { HOLDS_TEXT, HOLDS_WHOLE_NUMBERS, HOLDS_FRACTIONS };

static enum content column_content(const struct row_sample *sample, size_t from, size_t field)
{
    enum content content = HOLDS_TEXT;
    for (size_t i = from; i < sample->count; i++) {
        struct text cell = record_cell(&sample->rows[i], field);
        if (cell.length && !is_numeral(cell))
            return HOLDS_TEXT;
        if (cell.length && content != HOLDS_FRACTIONS)
            content = is_whole_numeral(cell) ? HOLDS_WHOLE_NUMBERS : HOLDS_FRACTIONS;
    }
    return content;
}

/* pandas calls unnamed columns 0, 1, 2... Rows can count so too, but not over fractions, nor
 * beside a name over numbers. */
static bool has_pandas_numbers(const struct survey *survey)
{
    size_t next = 0;
    bool fractions = false, named = false, has_index = !record_cell(&survey->first, 0).length;
    for (size_t i = 0; i < survey->first.count; i++) {
        struct text cell = record_cell(&survey->first, i);
        size_t value = 0;
        enum content content = column_content(&survey->sample, 0, i);
        if (!is_numeral(cell)) {
            named |= cell.length && content != HOLDS_TEXT && !is_missing(survey->options, cell);
            continue;
        }
        for (size_t k = 0; k < cell.length; k++)
            value = 10 * value + (size_t)(cell.data[k] - '0');
        if (!is_whole_numeral(cell) || value != next++)
            return false;
        fractions |= content == HOLDS_FRACTIONS;
    }
    return (fractions && (has_index || named || next >= LEAST_PANDAS_NAMES)) ||
           (named && next >= LEAST_PANDAS_NAMES);
}

static bool recurs_below(const struct survey *survey, size_t field)
{
    struct text name = record_cell(&survey->first, field);
    for (size_t i = 0; name.length && i < survey->sample.count; i++)
        if (text_equal(name, record_cell(&survey->sample.rows[i], field)))
            return true;
    return false;
}

/* Two names in their places are proof of a header. One is too, unless a class like y could be it.
 */
static bool looks_like_data(const struct survey *survey, size_t matches)
{
    if (!matches && count_numerals(&survey->first))
        return !has_pandas_numbers(survey);
    for (size_t i = 0; matches < 2 && i < survey->first.count; i++)
        if ((!matches || record_cell(&survey->first, i).length == 1) && recurs_below(survey, i))
            return true;
    return false;
}

static bool is_unit_mark(struct text cell)
{
    return text_is_one_of(cell, "-,%") ||
           (text_starts_with(cell, "(") && text_ends_with(cell, ")")) ||
           (text_starts_with(cell, "[") && text_ends_with(cell, "]"));
}

/* The first row has no numbers, and has units where the others have numbers. Among whole numbers
 * a word may be a class, so there only a dash or brackets tell. */
static bool has_units_row(const struct survey *survey)
{
    const struct record *row = &survey->sample.rows[0];
    size_t marks = 0, words = 0;
    if (survey->sample.count <= LEAST_ROWS_UNDER_UNITS || count_numerals(row))
        return false;
    for (size_t i = 0; i < row->count; i++) {
        struct text cell = record_cell(row, i);
        enum content content = column_content(&survey->sample, 1, i);
        marks += content != HOLDS_TEXT && is_unit_mark(cell);
        words += content == HOLDS_FRACTIONS && cell.length &&
                 !text_is_one_of(cell, "na,n/a,nan,null,none,\\n,?,inf,-inf");
    }
    return marks || words >= 2;
}

/* Names left empty at the end are spare separators, unless there are values under them. */
static size_t count_columns(const struct survey *survey)
{
    size_t count = MAXIMUM(record_extent(&survey->first), 1);
    for (size_t i = 0; i < survey->sample.count; i++)
        count =
            MAXIMUM(count, MINIMUM(record_extent(&survey->sample.rows[i]), survey->first.count));
    return count;
}

bool survey_with_header(struct survey *survey, struct names *names)
{
    struct candidate header;
    if (!find_header_by_names(survey, &header))
        return false;
    if (!header.matches)
        header = find_header_by_shape(survey);
    if (!survey_settle(survey, header.separator, header.start))
        return false;
    survey->header = text_between(header.line, survey->body.data);
    skip_underline(survey);
    survey_drop_repeats(survey);
    bool trusted = survey->options->header;
    if (!trusted && looks_like_data(survey, header.matches))
        return fail_at(survey, survey->header.data,
                       "\"%.*s\" looks like data; give --no-header if it is, or --header if it "
                       "names the columns",
                       TEXT_SHOWN(text_trim(survey->header)));
    if (!trusted && has_units_row(survey))
        return fail_at(survey, survey->sample.rows[0].line.data,
                       "\"%.*s\" looks like units or a second header; remove it, or give --header "
                       "if it is data",
                       TEXT_SHOWN(text_trim(survey->sample.rows[0].line)));
    bool row_names = survey_has_row_names(survey);
    if (row_names)
        names_add(names, text_of(""));
    survey_add_names(survey, names,
                     row_names ? record_extent(&survey->first) : count_columns(survey));
    survey_set_widths(survey, names->count);
    return true;
}
