#include "input/header_search.h"

enum { MOST_TITLE_CELLS = 2 };

static bool has_gap_below(const struct survey *survey)
{
    return survey->sample.count && is_empty_line(first_line_of(survey->body));
}

/* Words over numbers: the line below is more like a header than like a row. */
static bool has_header_below(const struct survey *survey)
{
    const struct row_sample *below = &survey->sample;
    return below->count >= 2 && !count_numerals(&below->rows[0]) &&
           count_numerals(&below->rows[below->count - 1]);
}

/* Spreadsheets pad a title with separators to the width of the table. A header whose last column
 * has no name looks much the same, so with more than one cell there must be another sign. */
static bool is_padded_title(const struct survey *survey)
{
    const struct record *line = &survey->first;
    size_t filled = record_filled(line), wider = 0;
    for (size_t i = 0; i < survey->sample.count; i++) {
        const struct record *row = &survey->sample.rows[i];
        wider += row->count == line->count && record_extent(row) > record_extent(line);
    }
    if (!wider || filled > MAXIMUM(MOST_TITLE_CELLS, line->count / 2))
        return false;
    return filled == 1 || count_numerals(line) || has_gap_below(survey) ||
           has_header_below(survey) ||
           (2 * filled <= line->count && !count_numerals(&survey->sample.rows[0]));
}

static bool heads_a_table(struct survey *survey, struct candidate trial, bool is_top)
{
    if (survey_read(survey, trial.separator, trial.start, TRIAL_ROWS) != RECORD_WHOLE ||
        survey->first.count < 2 || survey_fit(survey) <= 0.5)
        return false;
    if (!survey->sample.count)
        return is_top;
    /* Below the top, words between spaces are more likely a column of phrases. */
    if (trial.separator == ' ' && !is_top && !count_numerals(&survey->sample.rows[0]))
        return false;
    return !is_padded_title(survey) && !(has_gap_below(survey) && has_header_below(survey));
}

/* A line that is cut into many cells is a header with a fault, rather than a title. */
static bool may_be_title(struct survey *survey, struct text line, char separator)
{
    if (separator == ' ' || is_comment(line) ||
        survey_read(survey, separator, line.data, TRIAL_ROWS) != RECORD_WHOLE)
        return true;
    size_t filled = record_filled(&survey->first);
    return filled <= 1 || has_gap_below(survey) || is_padded_title(survey) ||
           (filled <= MOST_TITLE_CELLS && has_header_below(survey));
}

/* NumPy writes its header as a comment, above rows of numbers. Other headers just start with #. */
static struct candidate with_commented_header(struct survey *survey, struct candidate found,
                                              struct text above)
{
    if (!above.length || !is_comment(above))
        return found;
    bool spaced = above.data[1] == ' ', over_numbers = count_numerals(&survey->first);
    struct candidate comment = {above.data, above.data + spaced, found.separator, 0, 0};
    bool prose = memchr(above.data, ' ', above.length);
    bool is_header =
        heads_a_table(survey, comment, true) &&
        (over_numbers || (!spaced && (survey->first.count > MOST_TITLE_CELLS || !prose) &&
                          !has_header_below(survey)));
    return is_header ? comment : found;
}

static struct candidate find_table(struct survey *survey, char separator)
{
    struct text line = {0}, above = {0};
    for (size_t seen = 0; survey_next_line(survey, &line, &seen); above = line) {
        struct candidate trial = {.line = line.data, .start = line.data, .separator = separator};
        if (is_comment(line) || !is_cut_by(line, separator))
            continue;
        if (heads_a_table(survey, trial, seen == 1))
            return with_commented_header(survey, trial, above);
        if (!may_be_title(survey, line, separator))
            break;
    }
    return (struct candidate){0};
}

/* Nothing fits, so this is a lone column or the rows will show their fault. */
static struct candidate find_top_line(struct survey *survey)
{
    struct text line = {0}, above = {0};
    for (size_t seen = 0; survey_next_line(survey, &line, &seen) && is_comment(line);)
        above = line;
    if (above.length && (!line.length || is_numeral(bare(line))))
        return (struct candidate){above.data, above.data + 1, survey_lone_separator(survey), 0, 0};
    const char *separator = survey->separator ? "" : survey_separators(survey);
    while (*separator && (*separator == ' ' || !is_cut_by(line, *separator)))
        separator++;
    return (struct candidate){line.data, line.data,
                              *separator ? *separator : survey_lone_separator(survey), 0, 0};
}

struct candidate find_header_by_shape(struct survey *survey)
{
    const char stated[] = {survey->separator, '\0'};
    struct candidate best = {0};
    for (const char *separator = *stated ? stated : survey_separators(survey); *separator;
         separator++) {
        if (best.line && (*separator == ' ' || best.line == survey->text.data))
            continue;
        struct candidate found = find_table(survey, *separator);
        if (found.line && (!best.line || found.line < best.line))
            best = found;
    }
    return best.line ? best : find_top_line(survey);
}
