/* The results of an evaluation, ready for any format. */
#ifndef MLEVAL_REPORT_REPORT_H
#define MLEVAL_REPORT_REPORT_H

#include "base/buffer.h"
#include "metrics/choice.h"
#include "summary/confusion.h"

#include <stdint.h>

/* Text that labels a row: the user's own, or one of the bracketed names. */
enum key_kind { KEY_TEXT, KEY_MISSING, KEY_ALL, KEY_MEAN, KEY_SD, KEY_BASELINE };

struct key {
    enum key_kind kind;
    struct text text; /* for KEY_TEXT */
};

struct result {
    uint32_t choice;
    uint32_t class; /* set if the choice is of one class, each class or the positive class */
    double value;
    const char *reason; /* why the value is NaN */
};

/* Both ends are NaN where there is none, with a reason unless the metric is OF_THE_RUN. */
struct interval {
    double low, high;
    const char *method, *reason;
};

/* The results of one group and fold, in the order of the choices and then of the classes.
 * Groups may differ in their classes. */
struct section {
    const struct key *keys; /* one for each of the report's key columns */
    uint64_t rows;
    bool gated; /* gates apply to it */
    size_t count;
    struct result *results;
    struct interval *intervals; /* beside the results, or NULL */
};

/* A column of the input that the report rests on, such as {"actual", "y_true"}. */
struct used_column {
    const char *role;
    struct text name;
};

struct report {
    const char *command; /* "confusion", "regress" or "score" */
    const struct used_column *used;
    size_t used_count;

    /* The --by columns, and then the --fold column if `has_folds`. */
    const struct text *key_names;
    size_t key_count;
    bool has_folds, weighted;

    const struct choice *choices;
    size_t choice_count;
    const struct text *class_names;
    size_t class_count;
    uint32_t positive; /* a class, or UINT32_MAX */
    double confidence; /* of the intervals, or 0 without them */

    /* In order; the last is always the whole input, pooled. */
    struct section *sections;
    size_t section_count;

    const struct confusion *matrix; /* of the whole input, if the report shows it; else NULL */
    struct buffer notes;            /* whole lines of remarks, for the text format */
};

static inline struct key text_key(struct text text)
{
    return (struct key){KEY_TEXT, text};
}

/* Whether the choice's results are spelled with their class, as `f1:cat` is. */
static inline bool names_a_class(const struct choice *choice)
{
    return choice->scope == SCOPE_ONE_CLASS || choice->scope == SCOPE_EACH_CLASS;
}

static inline const struct section *whole_input(const struct report *report)
{
    return &report->sections[report->section_count - 1];
}

struct text result_class_name(const struct report *report, const struct result *result);

/* Places in a section's results, from `first` up to `end`. */
struct result_range {
    size_t first, end;
};

struct result_range results_of_choice(const struct section *section, size_t choice);

/* Where the class is among the places, or `places.end`. */
size_t place_of_class(const struct section *section, struct result_range places, uint32_t class);

/* Whether a result for one class repeats one that an earlier or wider choice shows. */
bool is_repeated(const struct report *report, const struct section *section,
                 const struct result *result);

static inline bool is_printed(const struct report *report, const struct section *section,
                              const struct result *result)
{
    const struct choice *choice = &report->choices[result->choice];
    return !choice->hidden &&
           (choice->scope != SCOPE_ONE_CLASS || !is_repeated(report, section, result));
}

#endif
