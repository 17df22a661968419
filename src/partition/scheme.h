/* What the user asked for: how many parts, and what decides which rows go together. */
#ifndef MLEVAL_PARTITION_SCHEME_H
#define MLEVAL_PARTITION_SCHEME_H

#include "input/classes.h"
#include "partition/size.h"

enum { DEFAULT_FOLDS = 5, MAX_FOLDS = 10000000, MAX_REPEATS = 10000 };

/* Zeros are the defaults, which give DEFAULT_FOLDS plain folds, but for `seed`. */
struct scheme {
    struct size test, valid; /* a test size makes it a holdout split */
    size_t folds;
    bool leave_one_out, contiguous;
    size_t repeats;
    struct size sample;   /* use only so many rows, drawn by class and by whole groups */
    const bool *unusable; /* rows to skip, if not NULL; it covers `unusable_count` rows */
    size_t unusable_count;

    const char *stratify, *group, *time, *hash; /* columns */
    size_t bins;
    const char *time_format;
    uint64_t gap;
    size_t window;

    struct class_options classes;
    uint64_t seed;
};

static inline bool is_holdout(const struct scheme *scheme)
{
    return scheme->test.amount != 0;
}

/* With `leave_one_out`, the data decides instead. */
static inline size_t scheme_folds(const struct scheme *scheme)
{
    return is_holdout(scheme) ? 1 : scheme->folds ? scheme->folds : DEFAULT_FOLDS;
}

static inline size_t scheme_draws(const struct scheme *scheme)
{
    return scheme->repeats ? scheme->repeats : 1;
}

/* Refuses options that contradict each other. */
bool scheme_check(const struct scheme *scheme, struct error *error);

/* Whether `stratify` could be added. */
bool scheme_can_stratify(const struct scheme *scheme);

/* Adds the scheme's columns to the wishes, as far as there is room, and asks for two passes. */
void scheme_prepare_input(const struct scheme *scheme, struct input_options *input);

#endif
