/* Tables without a header, among them the files of LIBSVM, XGBoost and fastText. */
#include "base/digits.h"
#include "input/survey.h"

#define FASTTEXT_PREFIX "__label__"

/* A label may start with #, so here a comment needs a space after it. */
static void skip_comments(struct survey *survey)
{
    for (struct text rest = survey->text; rest.length;) {
        struct text line = first_line_of(rest);
        bool comment = line.data[0] == '#' && (line.data[1] == ' ' || is_line_end(line.data[1]));
        if (!comment && !is_empty_line(line))
            break;
        rest = text_after(rest, line.length);
        if (comment)
            survey->text = rest;
    }
}

static struct text first_filled_line(struct text text)
{
    struct text line = first_line_of(text);
    while (line.length < text.length && is_empty_line(line))
        line = first_line_of(text = text_after(text, line.length));
    return line;
}

static const struct record *row_at(const struct survey *survey, size_t index)
{
    return index ? &survey->sample.rows[index - 1] : &survey->first;
}

static bool all_rows(const struct survey *survey, bool (*holds)(const struct record *row))
{
    for (size_t i = 0; i <= survey->sample.count; i++)
        if (!holds(row_at(survey, i)))
            return false;
    return true;
}

static bool is_numbers(const struct record *row)
{
    return count_numerals(row) == record_extent(row);
}

static bool is_bare_number(const struct record *row)
{
    return record_extent(row) == 1 && is_numbers(row);
}

static bool is_svmlight(const struct record *row)
{
    struct text value = record_cell(row, 1), index;
    text_next_item(&value, ':', &index);
    return is_bare_number(row) ||
           (is_numeral(record_cell(row, 0)) && value.data && is_numeral(value) &&
            (is_whole_numeral(index) || text_equal(index, text_of("qid"))));
}

static bool is_fasttext(const struct record *row)
{
    return text_starts_with(record_cell(row, 0), FASTTEXT_PREFIX);
}

static bool has_one_label(const struct record *row)
{
    for (size_t i = 1; i < row->count; i++)
        if (text_starts_with(record_cell(row, i), FASTTEXT_PREFIX))
            return false;
    return true;
}

static bool is_label_and_probability(const struct record *row)
{
    return record_extent(row) == 2 && is_numeral(record_cell(row, 1));
}

static bool has_libsvm_labels(const struct survey *survey)
{
    return text_equal(record_cell(&survey->first, 0), text_of("labels")) &&
           record_extent(&survey->first) > 1 &&
           count_numerals(&survey->first) + 1 == record_extent(&survey->first);
}

static size_t columns_needed(const struct input_options *options)
{
    size_t needed = 1;
    for (const struct column_wish *wish = options->wishes; wish->option; wish++)
        needed = MAXIMUM(needed, wish->given ? column_number(wish->given) : wish->position);
    return needed;
}

/* These formats know no quotes, and their text may hold any other separator. */
static bool read_learner_format(struct survey *survey, struct text line)
{
    if (survey->separator && survey->separator != ' ')
        return false;
    survey->dialect.no_quotes = true;
    if (survey_read(survey, ' ', line.data, SAMPLE_ROWS) == RECORD_WHOLE) {
        struct text label = record_cell(&survey->first, 0);
        if (has_libsvm_labels(survey))
            return true;
        if (all_rows(survey, is_fasttext) && !memchr(label.data, ',', label.length) &&
            !memchr(label.data, '\t', label.length)) {
            survey->dialect.ragged = !all_rows(survey, is_label_and_probability);
            return true;
        }
        survey->dialect.ragged = all_rows(survey, is_svmlight) && !all_rows(survey, is_bare_number);
    }
    return survey->dialect.no_quotes = survey->dialect.ragged;
}

/* The first separator that cuts all rows alike, or else the first that cuts the first row. */
static char choose_separator(struct survey *survey, struct text line)
{
    if (survey->separator)
        return survey->separator;
    char chosen = 0;
    for (const char *separator = survey_separators(survey); *separator; separator++) {
        /* A decimal comma is a separator as well only where numbers are quoted. */
        bool marks_decimals = *separator == ',' && survey->options->decimal_comma &&
                              !memchr(line.data, '"', line.length);
        if (marks_decimals || !is_cut_by(line, *separator) ||
            survey_read(survey, *separator, line.data, SAMPLE_ROWS) != RECORD_WHOLE ||
            survey->first.count < 2)
            continue;
        if (*separator == ' ' &&
            (chosen || record_extent(&survey->first) < 2 ||
             (columns_needed(survey->options) < 2 && !all_rows(survey, is_numbers))))
            continue;
        if (sample_fitting(&survey->sample, &survey->first) == survey->sample.count)
            return *separator;
        if (!chosen)
            chosen = *separator;
    }
    return chosen ? chosen : survey_lone_separator(survey);
}

static void name_columns(const struct survey *survey, struct names *names, size_t count)
{
    struct buffer name = {0};
    for (size_t i = 0; i < count; i++, name.length = 0) {
        if (i && survey->header.length) {
            buffer_add_string(&name, "probability_");
            buffer_add(&name, record_cell(&survey->first, i));
        } else {
            buffer_add_whole(&name, i + 1);
        }
        names_add(names, buffer_text(&name));
    }
    buffer_free(&name);
}

/* Without names, an empty last field is a value unless rows disagree on having it. */
static size_t count_columns(const struct survey *survey)
{
    size_t count = survey->first.count;
    if (survey->dialect.ragged)
        return 1;
    if (survey->dialect.separator == ' ')
        return MAXIMUM(record_extent(&survey->first), 1);
    for (size_t i = 0; i < survey->sample.count; i++)
        if (survey->sample.rows[i].count + 1 == count && record_extent(&survey->first) < count)
            return count - 1;
    return count;
}

bool survey_without_header(struct survey *survey, struct names *names)
{
    skip_comments(survey);
    survey->header = (struct text){survey->text.data, 0};
    survey->body = survey->text;
    if (is_empty_line(survey->text))
        return true;
    struct text line = first_filled_line(survey->text);
    if (!read_learner_format(survey, line) &&
        !survey_settle(survey, choose_separator(survey, line), line.data))
        return false;
    if (survey->dialect.ragged && !all_rows(survey, has_one_label))
        return fail_at(survey, line.data, "rows have several " FASTTEXT_PREFIX " labels; keep one");
    if (survey->dialect.no_quotes && has_libsvm_labels(survey))
        survey->header = survey->first.line;
    else
        survey->body = survey->text;
    name_columns(survey, names, count_columns(survey));
    survey_set_widths(survey, names->count);
    return true;
}
