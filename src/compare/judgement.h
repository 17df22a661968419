/* How each model of a settled contest fares against the baseline. */
#ifndef MLEVAL_COMPARE_JUDGEMENT_H
#define MLEVAL_COMPARE_JUDGEMENT_H

#include "compare/contest.h"
#include "compare/duel.h"

enum verdict { IS_BASELINE, UNTESTED, ALIKE, BETTER, WORSE, OPPOSITE /* in sign, not in size */ };

struct placing {
    struct text name;
    uint64_t rows;
    struct value value;
    struct outcome outcome;
    double p_adjusted;
    enum verdict verdict;
};

/* It borrows from the contest. */
struct judgement {
    const struct contest *contest;
    struct buffer metric; /* its name, with its class */
    struct placing *placings;
    size_t count, fold_count;
    double test_ratio; /* of two or more folds */
};

/* The smallest p that matters: Holm's correction holds the best of the tests to it. */
static inline double rarest_chance(const struct contest *contest)
{
    return contest->rules.alpha / (double)(contest->count - 1);
}

struct judgement judge_models(const struct contest *contest);
void judgement_free(struct judgement *judgement);

#endif
