#include "cli/partition_options.h"

#include "partition/scheme.h"
#include "partition/times.h"

static bool set_optional_size(void *target, const char *argument, const struct option_spec *option,
                              struct error *error)
{
    (void)option;
    return size_parse(argument, target, error);
}

bool set_size(void *target, const char *argument, const struct option_spec *option,
              struct error *error)
{
    return set_optional_size(target, argument, option, error) &&
           (((struct size *)target)->amount || fail(error, "a size of 0 leaves the part empty"));
}

static bool set_time_format(void *target, const char *argument, const struct option_spec *option,
                            struct error *error)
{
    return check_time_format(argument, error) && set_string(target, argument, option, error);
}

#define SCHEME(member) offsetof(struct scheme, member)

const struct option_spec holdout_options[] = {
    {0, "test", "SIZE", "the test part: a fraction, a percentage or a row count (default: 34%)",
     set_size, SCHEME(test), NULL},
    {0, "valid", "SIZE", "also make a validation part", set_optional_size, SCHEME(valid), NULL},
    {0},
};

const struct option_spec fold_options[] = {
    {'k', "folds", "K", "the number of folds (default: 5)", set_count, SCHEME(folds), NULL},
    {0, "leave-one-out", NULL, "make a fold of each row, or of each group", set_flag,
     SCHEME(leave_one_out), NULL},
    {0, "window", "N", "with --time, train on at most the latest N rows", set_count, SCHEME(window),
     NULL},
    {0},
};

const struct option_spec scheme_options[] = {
    {0, "stratify", "COL", "give every part its share of each class", set_string, SCHEME(stratify),
     NULL},
    {0, "bins", "N", "with --stratify, cut numbers into N classes of equal size", set_count,
     SCHEME(bins), NULL},
    {0, "group", "COL", "keep rows with the same value together", set_string, SCHEME(group), NULL},
    {0, "hash", "COL", "let this key alone decide, so that rows stay put as the file grows",
     set_string, SCHEME(hash), NULL},
    {0, "time", "COL", "train on the past and test on the future", set_string, SCHEME(time), NULL},
    {0, "time-format", "FORMAT",
     "how times are spelled, as for strptime (default: ISO 8601 or numbers)", set_time_format,
     SCHEME(time_format), NULL},
    {0, "gap", "N", "with --time, leave at least N rows out between past and future", set_whole,
     SCHEME(gap), NULL},
    {0, "contiguous", NULL, "cut the rows in their own order, with no random draw", set_flag,
     SCHEME(contiguous), NULL},
    {0, "repeats", "R", "make R independent draws", set_count, SCHEME(repeats), NULL},
    {0, "sample", "SIZE", "use only a random sample of the rows", set_size, SCHEME(sample), NULL},
    {0},
};
