#include "cli/shared_options.h"

#include "base/memory.h"
#include "input/classes.h"
#include "input/options.h"

/* More threads than this would only cost memory. */
enum { MOST_JOBS = 256 };

static bool set_delimiter(void *target, const char *argument, const struct option_spec *option,
                          struct error *error)
{
    (void)option;
    struct text name = text_of(argument);
    char separator = argument[0];
    if (text_is_one_of(name, "tab,\\t"))
        separator = '\t';
    else if (text_is_one_of(name, "space"))
        separator = ' ';
    else if (name.length != 1 || separator & 0x80)
        return fail(error, "\"%s\" is not one ASCII character, tab or space", argument);
    if (strchr("\"\r\n", separator))
        return fail(error, "a quote or a line end cannot separate fields");
    *(char *)target = separator;
    return true;
}

static bool set_jobs(void *target, const char *argument, const struct option_spec *option,
                     struct error *error)
{
    size_t jobs;
    if (!set_count(&jobs, argument, option, error))
        return false;
    *(unsigned *)target = MINIMUM(jobs, MOST_JOBS);
    return true;
}

#define INPUT(member) offsetof(struct input_options, member)
#define CLASS(member) offsetof(struct class_options, member)

const struct option_spec table_options[] = {
    {'d', "delimiter", "CHAR",
     "the separator: a character, tab or space (default: read off the header)", set_delimiter,
     INPUT(separator), "tab,space"},
    {0, "no-header", NULL, "the first line is data; give columns by number", set_flag,
     INPUT(no_header), NULL},
    {0, "header", NULL, "the first line is the header, even if it looks like data", set_flag,
     INPUT(header), NULL},
    {0, "escape", "STYLE", "how a quote is written inside quotes: auto, double or backslash",
     set_choice, INPUT(escape), "auto,double,backslash"},
    {0, "decimal-comma", NULL, "the comma is the decimal mark", set_flag, INPUT(decimal_comma),
     NULL},
    {0, "decimal-point", NULL, "the point is the decimal mark, even between semicolons", set_flag,
     INPUT(decimal_point), NULL},
    {0, "na", "LIST", "the words that mean a missing value (default: " USUAL_MISSING ")",
     set_string, INPUT(missing_words), NULL},
    {0},
};

const struct option_spec missing_options[] = {
    {0, "skip-missing", NULL, "drop rows with a missing value, and report their count", set_flag,
     INPUT(skip_missing), NULL},
    {0},
};

const struct option_spec match_options[] = {
    {0, "match", "RULE", "when two labels are one class: careful (the default), loose or exact",
     set_choice, CLASS(match), "careful,loose,exact"},
    {0},
};

const struct option_spec class_options[] = {
    {0, "labels", "LIST", "every class, in order", set_string, CLASS(labels), NULL},
    {0, "positive", "LABEL", "the positive class (default: 1, true, yes or the like)", set_string,
     CLASS(positive), NULL},
    {0},
};

const struct option_spec jobs_options[] = {
    {'j', "jobs", "N", "do N things at once (default: the number of CPUs)", set_jobs, 0, NULL},
    {0},
};

const struct option_spec seed_options[] = {
    {0, "seed", "N", "the seed of all that is random (default: 1)", set_whole, 0, NULL},
    {0},
};
