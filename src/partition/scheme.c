#include "partition/scheme.h"

#include "base/memory.h"
#include "input/bounds.h"

enum {
    FOLDS = 1 << 0,
    HOLDOUT = 1 << 1,
    LEAVE_ONE_OUT = 1 << 2,
    CONTIGUOUS = 1 << 3,
    REPEATS = 1 << 4,
    STRATIFY = 1 << 5,
    GROUP = 1 << 6,
    TIME = 1 << 7,
    HASH = 1 << 8,
    BINS = 1 << 9,
    TIME_FORMAT = 1 << 10,
    GAP = 1 << 11,
    WINDOW = 1 << 12,
};

/* In the order of the bits above. */
static const struct {
    const char *name;
    unsigned needs, excludes;
    const char *reason;
} rules[] = {
    {"-k", 0, 0, NULL},
    {"--holdout", 0, FOLDS | LEAVE_ONE_OUT | WINDOW, "makes a single split"},
    {"--leave-one-out", 0, FOLDS | CONTIGUOUS | REPEATS | STRATIFY | TIME | HASH,
     "makes one fold of each row or group"},
    {"--contiguous", 0, REPEATS | GROUP | TIME | HASH, "cuts the rows in their own order"},
    {"--repeats", 0, 0, NULL},
    {"--stratify", 0, 0, NULL},
    {"--group", 0, 0, NULL},
    {"--time", 0, REPEATS | STRATIFY | GROUP | HASH, "lets the time alone decide a row's part"},
    {"--hash", 0, STRATIFY | GROUP, "lets the key alone decide a row's part"},
    {"--bins", STRATIFY, 0, NULL},
    {"--time-format", TIME, 0, NULL},
    {"--gap", TIME, 0, NULL},
    {"--window", TIME, 0, NULL},
};

static unsigned options_given(const struct scheme *s)
{
    return (s->folds ? FOLDS : 0) | (is_holdout(s) ? HOLDOUT : 0) |
           (s->leave_one_out ? LEAVE_ONE_OUT : 0) | (s->contiguous ? CONTIGUOUS : 0) |
           (s->repeats > 1 ? REPEATS : 0) | (s->stratify ? STRATIFY : 0) | (s->group ? GROUP : 0) |
           (s->time ? TIME : 0) | (s->hash ? HASH : 0) | (s->bins ? BINS : 0) |
           (s->time_format ? TIME_FORMAT : 0) | (s->gap ? GAP : 0) | (s->window ? WINDOW : 0);
}

static bool check_rules(unsigned given, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        unsigned lacking = rules[i].needs & ~given, clashing = rules[i].excludes & given;
        if (given >> i & 1 && lacking)
            return fail(error, "%s needs %s", rules[i].name, rules[__builtin_ctz(lacking)].name);
        if (given >> i & 1 && clashing)
            return fail(error, "%s %s, so it cannot be used with %s", rules[i].name,
                        rules[i].reason, rules[__builtin_ctz(clashing)].name);
    }
    return true;
}

static bool is_row_count(struct size size)
{
    return size.amount && !size.out_of;
}

static bool leaves_training_share(struct size a, struct size b)
{
    return !a.out_of || !b.out_of ||
           (unsigned __int128)a.amount * b.out_of <
               (unsigned __int128)(b.out_of - b.amount) * a.out_of;
}

bool scheme_check(const struct scheme *scheme, struct error *error)
{
    if (!check_rules(options_given(scheme), error))
        return false;
    if (scheme->folds == 1)
        return fail(error, "-k must be 2 or more; mleval-split makes a single split");
    if (scheme->folds > MAX_FOLDS)
        return fail(error, "-k is above the limit of 10,000,000 folds");
    if (scheme->repeats > MAX_REPEATS)
        return fail(error, "--repeats is above the limit of 10,000");
    if (scheme->bins == 1 || scheme->bins > MAX_CLASSES)
        return fail(error, "--bins must be from 2 to 1,000,000");
    if (scheme->hash && (is_row_count(scheme->test) || is_row_count(scheme->valid)))
        return fail(error, "--hash cannot promise a number of rows; give a size such as 20%%");
    if (!leaves_training_share(scheme->test, scheme->valid))
        return fail(error, "--test and --valid leave nothing to train on");
    return true;
}

bool scheme_can_stratify(const struct scheme *scheme)
{
    return check_rules(options_given(scheme) | STRATIFY, IGNORE_ERROR);
}

void scheme_prepare_input(const struct scheme *scheme, struct input_options *input)
{
    const struct column_wish wishes[] = {
        {.option = "--stratify", .given = scheme->stratify},
        {.option = "--group", .given = scheme->group},
        {.option = "--time", .given = scheme->time},
        {.option = "--hash", .given = scheme->hash},
    };
    size_t count = 0;
    while (input->wishes[count].option)
        count++;
    for (size_t i = 0; i < COUNT_OF(wishes) && count < MAX_WISHES; i++)
        if (wishes[i].given)
            input->wishes[count++] = wishes[i];
    input->read_twice = true;
}
