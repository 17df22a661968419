#include "input/header_search.h"

enum {
    /* So many lines of key and value may stand above a gap. */
    MOST_METADATA_LINES = 12,
    /* Past these, only the last comment of a run is tried. */
    MOST_COMMENTS_TRIED = 40,
};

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
    trial.fit = survey_fit(survey);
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
        if (!survey->separator && is_cut_by(text_trim(text_after(line, skipped)), *separator))
            try_names(survey, trial, best);
    }
    trial.separator = lone;
    if (survey->separator || !is_cut_by(line, lone))
        try_names(survey, trial, best);
}

static struct candidate best_named(struct survey *survey)
{
    struct candidate best = {0};
    struct text line = {0};
    size_t wanted = count_wishes_by_name(survey->options), seen = 0, comments = 0;
    while (wanted && survey_next_line(survey, &line, &seen)) {
        if (is_comment(line) && ++comments > MOST_COMMENTS_TRIED &&
            is_comment(survey_from(survey, line.data + line.length)))
            continue;
        /* Of equals the first tried wins: `# a b` has the name a, but `#a b` the name #a. */
        bool spaced = is_comment(line) && line.data[1] == ' ';
        try_separators(survey, line, spaced, &best);
        if (is_comment(line))
            try_separators(survey, line, !spaced, &best);
        /* Even if few rows fit it: to prefer a later header would lose them. */
        if (best.matches == wanted && best.fit > 0 && !is_comment(line))
            break;
    }
    return best;
}

/* The first line above `header` that would pass for one of its rows, unless an empty line marks
 * off a few such as a title. */
static const char *data_above(struct survey *survey, const struct candidate *header)
{
    struct record row = {0};
    struct text line = {0};
    const char *first = NULL, *unmarked = NULL;
    size_t count = 0;
    survey_read(survey, header->separator, header->start, 0);
    for (size_t seen = 0; survey_next_line(survey, &line, &seen) && line.data < header->line;) {
        if (!is_comment(line) && record_read(&row, &survey->dialect, line) == RECORD_WHOLE &&
            row.count == survey->first.count && 2 * record_filled(&row) > row.count &&
            count_matches(survey, &survey->first, &row) == header->matches) {
            first = count++ ? first : line.data;
            unmarked = unmarked ? unmarked : line.data;
        }
        if (is_empty_line(first_line_of(survey_from(survey, line.data + line.length))))
            unmarked = NULL;
    }
    record_free(&row);
    return count > MOST_METADATA_LINES ? first : unmarked;
}

bool find_header_by_names(struct survey *survey, struct candidate *header)
{
    *header = best_named(survey);
    const char *stray = header->matches ? data_above(survey, header) : NULL;
    if (!stray)
        return true;
    if (header->matches == count_wishes_by_name(survey->options) && !count_numerals(&survey->first))
        return fail_at(survey, stray,
                       "this line looks like data, but the header is below it; move the header "
                       "to the top, or mark a title with # or an empty line after it");
    /* A row that happens to hold a name. */
    header->matches = 0;
    return true;
}
