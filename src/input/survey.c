#include "input/survey.h"

enum {
    MOST_TITLE_LINES = 40,
    /* Fewer distinct words could be classes as well as row names. */
    LEAST_WORDS_AS_ROW_NAMES = 8,
};

const char *survey_separators(const struct survey *survey)
{
    return survey->options->decimal_comma ? "\t;| ," : "\t;,| ";
}

char survey_lone_separator(const struct survey *survey)
{
    if (survey->separator)
        return survey->separator;
    return survey->options->decimal_comma ? ';' : ',';
}

/* Comments do not count against the limit. */
bool survey_next_line(const struct survey *survey, struct text *line, size_t *seen)
{
    do
        *line = first_line_of(line->data ? survey_from(survey, line->data + line->length)
                                         : survey->text);
    while (line->length && is_empty_line(*line));
    *seen += !is_comment(*line);
    return line->length && *seen <= MOST_TITLE_LINES;
}

enum record_end survey_read(struct survey *survey, char separator, const char *start, size_t limit)
{
    struct text rest = survey_from(survey, start);
    survey->dialect.separator = separator;
    enum record_end end = record_read(&survey->first, &survey->dialect, rest);
    survey->body = text_after(rest, survey->first.line.length);
    sample_read(&survey->sample, &survey->dialect, survey->body, end == RECORD_WHOLE ? limit : 0);
    return end;
}

bool survey_settle(struct survey *survey, char separator, const char *start)
{
    enum record_end end = survey_read(survey, separator, start, SAMPLE_ROWS);
    survey->fault = survey->body.data;
    return end == RECORD_WHOLE || fail_on_record(end, &survey->dialect, survey->error);
}

void survey_drop_repeats(struct survey *survey)
{
    struct text above = text_between(survey->text.data, survey->body.data);
    for (size_t i = 0; i < MOST_TITLE_LINES && above.length; i++) {
        struct text line = first_line_of(above);
        sample_drop(&survey->sample, line);
        above = text_after(above, line.length);
    }
    sample_drop(&survey->sample, survey->first.line);
}

double survey_fit(struct survey *survey)
{
    survey_drop_repeats(survey);
    if (!survey->sample.count || survey_has_row_names(survey))
        return 1;
    return (double)sample_fitting(&survey->sample, &survey->first) / (double)survey->sample.count;
}

static bool is_quoted(struct text raw)
{
    return text_starts_with(text_trim(raw), "\"");
}

static bool counts_up(struct text before, struct text after)
{
    return is_whole_numeral(before) && is_whole_numeral(after) &&
           (before.length != after.length ? before.length < after.length
                                          : text_compare(before, after) < 0);
}

static bool is_short_header(const struct record *header, const struct record *row)
{
    return record_extent(header) >= 2 && row->count > header->count &&
           record_extent(row) <= record_extent(header) + 1;
}

/* R quotes its row names unless told not to; then they must be row numbers or distinct words. */
bool survey_has_row_names(const struct survey *survey)
{
    const struct record *rows = survey->sample.rows;
    size_t count = survey->sample.count, longer = 0;
    bool quoted = is_quoted(survey->first.fields[0]), numbered = count >= 2;
    bool words = count >= LEAST_WORDS_AS_ROW_NAMES;
    for (size_t i = 0; i < count; i++) {
        struct text name = record_cell(&rows[i], 0);
        if (!is_short_header(&survey->first, &rows[i]))
            return false;
        for (size_t j = 0; j < i; j++)
            words &= !text_equal(name, record_cell(&rows[j], 0));
        longer += record_extent(&rows[i]) > record_extent(&survey->first);
        quoted &=
            is_quoted(rows[i].fields[0]) && (!i || !text_equal(name, record_cell(&rows[i - 1], 0)));
        numbered &= !i || counts_up(record_cell(&rows[i - 1], 0), name);
        words &= !is_numeral(name);
    }
    return 2 * longer > count && (quoted || numbered || words);
}

void survey_add_names(struct survey *survey, struct names *names, size_t count)
{
    struct record *header = &survey->first;
    for (size_t i = 0; i < count; i++)
        names_add(names, field_value(&header->reader, &survey->dialect, header->fields[i]));
}

/* A spare field is harmless if every row has one. If only some do, a stray separator could have
 * pushed an empty last value along, so the last column must never be empty. */
void survey_set_widths(struct survey *survey, size_t named)
{
    const struct row_sample *sample = &survey->sample;
    struct dialect *dialect = &survey->dialect;
    size_t spare = 0, full = 0;
    for (size_t i = 0; i < sample->count; i++) {
        spare += sample->rows[i].count > named;
        full += record_extent(&sample->rows[i]) >= named;
    }
    dialect->least = dialect->named = dialect->width = named;
    dialect->loose_tail = dialect->separator == ' ' || survey->first.count > named ||
                          (spare && (spare == sample->count || full == sample->count));
    if (dialect->loose_tail && sample->count)
        dialect->width = MAXIMUM(named, sample->rows[0].count);
}

bool is_empty_line(struct text line)
{
    for (size_t i = 0; i < line.length; i++)
        if (!line.data[i] || !strchr(" \t\r\n\",;|", line.data[i]))
            return false;
    return true;
}

bool is_comment(struct text line)
{
    return line.length > 1 && line.data[0] == '#' && !strchr(",;|\t", line.data[1]);
}

bool is_cut_by(struct text line, char separator)
{
    bool inside = false, pending = false;
    for (size_t i = 0; i < line.length; i++) {
        if (line.data[i] == separator && !inside)
            return true;
        inside ^= line.data[i] == '"';
        pending = inside && (pending || line.data[i] == separator);
    }
    return pending;
}
