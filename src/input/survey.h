/* What the rules that read the head of a file work on. */
#ifndef MLEVAL_INPUT_SURVEY_H
#define MLEVAL_INPUT_SURVEY_H

#include "input/names.h"
#include "input/sample.h"

struct survey {
    const struct input_options *options;
    struct text text; /* whole lines, from the first that could be the header */
    char separator;   /* stated by the user or the file, or 0 */

    struct dialect dialect;
    struct text header;       /* its whole line; empty if there is none */
    struct record first;      /* the header's fields, or else the first row's */
    struct text body;         /* the rest of `text` */
    struct row_sample sample; /* the first rows of `body` */

    const char *fault; /* where a failure lies */
    struct error *error;
};

#define fail_at(survey, place, ...) ((survey)->fault = (place), fail((survey)->error, __VA_ARGS__))

/* The separators to try, likeliest first. */
const char *survey_separators(const struct survey *survey);

/* The separator of a table of one column, which must not occur in it. */
char survey_lone_separator(const struct survey *survey);

static inline struct text survey_from(const struct survey *survey, const char *start)
{
    return text_between(start, survey->text.data + survey->text.length);
}

/* Steps from a zeroed `line` through the lines that could be a title or the header. */
bool survey_next_line(const struct survey *survey, struct text *line, size_t *seen);

/* Reads `first` at `start`, and up to `limit` rows of `sample` after it. */
enum record_end survey_read(struct survey *survey, char separator, const char *start, size_t limit);

/* The same with a full sample, where a first row that cannot be read is a failure. */
bool survey_settle(struct survey *survey, char separator, const char *start);

/* Leaves out of the sample what repeats the lines above it. */
void survey_drop_repeats(struct survey *survey);

/* The share of the sample, without such repeats, that is as wide as `first`. */
double survey_fit(struct survey *survey);

/* Whether all the sampled rows, and at least one, are a field longer than `first` (R's way). */
bool survey_has_row_names(const struct survey *survey);

void survey_add_names(struct survey *survey, struct names *names, size_t count);

/* Sets the widths in the dialect, for rows of `named` columns. */
void survey_set_widths(struct survey *survey, size_t named);

/* A line of nothing but spaces, quotes and separators. */
bool is_empty_line(struct text line);
bool is_comment(struct text line);

/* Whether the separator occurs in the line outside any pair of quotes. */
bool is_cut_by(struct text line, char separator);

/* Each finds the separator and the body, and names the columns. */
bool survey_with_header(struct survey *survey, struct names *names);
bool survey_without_header(struct survey *survey, struct names *names);

#endif
