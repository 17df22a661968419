/* Which line is the header, and what separates its names. */
#include "input/survey.h"

enum { MOST_TITLE_LINES = 40, TRIAL_ROWS = 12, MOST_TITLE_CELLS = 2 };

struct candidate {
    const char *line, *start; /* they differ by the `#` of a comment */
    char separator;
    size_t matches; /* wishes that it names */
    double fit;     /* the share of the rows below that are as wide */
};

static bool is_comment(struct text line)
{
    return line.length > 1 && line.data[0] == '#' && !strchr(",;|\t", line.data[1]);
}

/* Steps to the next line that is not empty. Comments do not count against the limit. */
static bool next_line(const struct survey *survey, struct text *line, size_t *seen)
{
    const char *end = survey->text.data + survey->text.length;
    do
        *line = first_line_of(
            text_between(line->data ? line->data + line->length : survey->text.data, end));
    while (line->length && is_empty_line(*line));
    *seen += !is_comment(*line);
    return line->length && *seen <= MOST_TITLE_LINES;
}

static bool may_separate(const struct survey *survey, char separator, struct text line)
{
    return !survey->separator && memchr(line.data, separator, line.length);
}

static bool is_by_name(const struct column_wish *wish)
{
    return wish->given ? !column_number(wish->given) : wish->usual != NULL;
}

static size_t count_wishes_by_name(const struct input_options *options)
{
    size_t count = 0;
    for (const struct column_wish *wish = options->wishes; wish->option; wish++)
        count += is_by_name(wish);
    return count;
}

static uint32_t wished_column(const struct names *names, const struct column_wish *wish)
{
    if (wish->given)
        return names_find(names, text_of(wish->given));
    struct text list = text_of(wish->usual), name;
    uint32_t column = NOT_FOUND;
    while (column == NOT_FOUND && text_next_item(&list, ',', &name))
        column = names_find(names, name);
    return column;
}

/* Counts the wishes that `record` names and, if there is a `row`, that it has a value for. */
static size_t count_matches(const struct survey *survey, const struct record *record,
                            const struct record *row)
{
    struct names names = {0};
    for (size_t i = 0; i < record->count; i++)
        names_add(&names, record_cell(record, i));
    size_t matches = 0;
    for (const struct column_wish *wish = survey->options->wishes; wish->option; wish++) {
        uint32_t column = is_by_name(wish) ? wished_column(&names, wish) : NOT_FOUND;
        matches += column != NOT_FOUND && (!row || record_cell(row, column).length);
    }
    names_free(&names);
    return matches;
}

static double share_fitting(struct survey *survey)
{
    sample_drop(&survey->sample, survey->first.line);
    if (!survey->sample.count || survey_has_row_names(survey))
        return 1;
    return (double)sample_fitting(&survey->sample, &survey->first) / (double)survey->sample.count;
}

/* A sentence, a comment or a padded title may mention the names that the next line gives. */
static bool is_outdone_by_next(const struct survey *survey, const struct candidate *candidate)
{
    const struct record *next = &survey->sample.rows[0];
    bool doubtful = candidate->separator == ' ' || *candidate->line == '#' ||
                    record_filled(&survey->first) < record_filled(next);
    return survey->sample.count && doubtful && !count_numerals(next) &&
           count_matches(survey, next, NULL) >= candidate->matches;
}

static bool is_better(const struct candidate *a, const struct candidate *b)
{
    if (a->matches != b->matches)
        return a->matches > b->matches;
    if (a->fit != b->fit)
        return a->fit > b->fit;
    return *a->line != '#' && *b->line == '#';
}

static void try_names(struct survey *survey, struct candidate trial, struct candidate *best)
{
    if (survey_read(survey, trial.separator, trial.start, 0) != RECORD_WHOLE)
        return;
    trial.matches = count_matches(survey, &survey->first, NULL);
    if (!trial.matches || trial.matches < best->matches)
        return;
    survey_read(survey, trial.separator, trial.start, TRIAL_ROWS);
    trial.fit = share_fitting(survey);
    bool plain = trial.separator != ' ' && survey->first.count > 1 && *trial.line != '#';
    bool complete = trial.matches == count_wishes_by_name(survey->options);
    if ((trial.fit > 0.5 || (plain && complete)) && !is_outdone_by_next(survey, &trial) &&
        is_better(&trial, best))
        *best = trial;
}

static void try_separators(struct survey *survey, struct text line, size_t skipped,
                           struct candidate *best)
{
    struct candidate trial = {.line = line.data, .start = line.data + skipped};
    char lone = survey_lone_separator(survey);
    for (const char *separator = survey_separators(survey); *separator; separator++) {
        trial.separator = *separator;
        if (may_separate(survey, *separator, text_trim(text_after(line, skipped))))
            try_names(survey, trial, best);
    }
    trial.separator = lone;
    if (!may_separate(survey, lone, line))
        try_names(survey, trial, best);
}

/* The first rule: the header is the line that names the most columns that the command needs. */
static struct candidate find_by_names(struct survey *survey)
{
    struct candidate best = {0};
    struct text line = {0};
    size_t wanted = count_wishes_by_name(survey->options), seen = 0;
    while (wanted && next_line(survey, &line, &seen)) {
        if (is_comment(line))
            try_separators(survey, line, 1, &best);
        try_separators(survey, line, 0, &best);
        if (best.matches == wanted && best.fit == 1 && !is_comment(line))
            break;
    }
    return best;
}

/* The line just above `header` if it would pass for one of its rows, which must not be lost. */
static const char *data_above(struct survey *survey, const struct candidate *header)
{
    struct text above = {0}, line = {0};
    for (size_t seen = 0; next_line(survey, &line, &seen) && line.data < header->line;)
        above = line;
    if (!above.length || is_comment(above) || above.data + above.length != header->line)
        return NULL;
    survey_read(survey, header->separator, header->start, 0);
    struct record row = {0};
    bool is_data = record_read(&row, &survey->dialect, above) == RECORD_WHOLE &&
                   row.count == survey->first.count && 2 * record_filled(&row) > row.count &&
                   count_matches(survey, &survey->first, &row) == header->matches;
    record_free(&row);
    return is_data ? above.data : NULL;
}

/* Spreadsheets pad a title with separators to the width of the table. */
static bool is_padded_title(const struct survey *survey)
{
    const struct record *line = &survey->first;
    if (record_filled(line) > MAXIMUM(MOST_TITLE_CELLS, line->count / 2))
        return false;
    for (size_t i = 0; i < survey->sample.count; i++) {
        const struct record *row = &survey->sample.rows[i];
        if (row->count == line->count && record_extent(row) > record_extent(line))
            return true;
    }
    return false;
}

/* Words over a gap, and then other words over numbers: the second line is the header. */
static bool is_title_over_gap(const struct survey *survey)
{
    const struct sample *below = &survey->sample;
    return below->count >= 2 && below->rows[0].line.data != survey->body.data &&
           !count_numerals(&below->rows[0]) && count_numerals(&below->rows[1]) &&
           count_numerals(&below->rows[below->count - 1]);
}

static bool heads_a_table(struct survey *survey, struct candidate trial, bool is_top)
{
    if (survey_read(survey, trial.separator, trial.start, TRIAL_ROWS) != RECORD_WHOLE ||
        survey->first.count < 2 || share_fitting(survey) <= 0.5)
        return false;
    if (!survey->sample.count)
        return is_top;
    /* Below the top, words between spaces are more likely a column of phrases. */
    if (trial.separator == ' ' && !is_top && !count_numerals(&survey->sample.rows[0]))
        return false;
    return !is_padded_title(survey) && !is_title_over_gap(survey);
}

/* A line that is cut into many cells is a header with a fault, rather than a title. */
static bool may_be_title(struct survey *survey, struct text line, char separator)
{
    if (separator == ' ' || is_comment(line) ||
        survey_read(survey, separator, line.data, TRIAL_ROWS) != RECORD_WHOLE)
        return true;
    bool gap = survey->sample.count && survey->sample.rows[0].line.data != survey->body.data;
    size_t filled = record_filled(&survey->first);
    return filled <= 1 || gap || is_padded_title(survey) ||
           (filled <= MOST_TITLE_CELLS && survey->sample.count &&
            survey->sample.rows[0].count != filled + 1 && survey->sample.rows[0].count != filled);
}

/* NumPy writes its header as a comment, just above rows of numbers. */
static struct candidate with_numpy_header(struct survey *survey, struct candidate found,
                                          struct text above)
{
    struct candidate comment = found;
    if (!is_comment(above) || !count_numerals(&survey->first))
        return found;
    comment.line = above.data;
    comment.start = above.data + 1;
    return heads_a_table(survey, comment, true) ? comment : found;
}

static struct candidate find_table(struct survey *survey, char separator)
{
    struct text line = {0}, above = {0};
    for (size_t seen = 0; next_line(survey, &line, &seen); above = line) {
        struct candidate trial = {.line = line.data, .start = line.data, .separator = separator};
        if (is_comment(line) || !memchr(line.data, separator, line.length))
            continue;
        if (heads_a_table(survey, trial, seen == 1))
            return with_numpy_header(survey, trial, above);
        if (!may_be_title(survey, line, separator))
            break;
    }
    return (struct candidate){0};
}

/* Nothing fits, so this is a lone column or the rows will show their fault. */
static struct candidate find_top_line(struct survey *survey)
{
    struct text line = {0}, above = {0};
    for (size_t seen = 0; next_line(survey, &line, &seen) && is_comment(line);)
        above = line;
    if (above.length && (!line.length || is_numeral(bare(line))))
        return (struct candidate){above.data, above.data + 1, survey_lone_separator(survey), 0, 0};
    const char *separator = survey_separators(survey);
    while (*separator != ' ' &&
           !(may_separate(survey, *separator, line) &&
             survey_read(survey, *separator, line.data, 0) != RECORD_BAD_QUOTE &&
             survey->first.count > 1))
        separator++;
    return (struct candidate){line.data, line.data,
                              *separator == ' ' ? survey_lone_separator(survey) : *separator, 0, 0};
}

/* The second rule: the header is the highest line that is as wide as the rows below it. */
static struct candidate find_by_shape(struct survey *survey)
{
    const char stated[] = {survey->separator, '\0'};
    struct candidate best = {0};
    for (const char *separator = *stated ? stated : survey_separators(survey); *separator;
         separator++) {
        if (best.line && (*separator == ' ' || best.line == survey->text.data))
            break;
        struct candidate found = find_table(survey, *separator);
        if (found.line && (!best.line || found.line < best.line))
            best = found;
    }
    return best.line ? best : find_top_line(survey);
}

bool survey_find_header(struct survey *survey)
{
    struct candidate header = find_by_names(survey);
    const char *stray = header.matches ? data_above(survey, &header) : NULL;
    if (stray && header.matches == count_wishes_by_name(survey->options) &&
        !count_numerals(&survey->first))
        return fail_at(survey, stray,
                       "this line looks like data, but the header is below it; move the header "
                       "to the top, or put an empty line or a # to mark a title");
    survey->by_name = header.matches && !stray;
    if (!survey->by_name)
        header = find_by_shape(survey);
    if (!survey_settle(survey, header.separator, header.start))
        return false;
    survey->header = text_between(header.line, survey->body.data);
    return true;
}
