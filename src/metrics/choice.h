/* Metrics as people ask for them: `rmse`, `f1_macro`, `f1:cat`, `f1:*`. */
#ifndef MLEVAL_METRICS_CHOICE_H
#define MLEVAL_METRICS_CHOICE_H

#include "base/error.h"
#include "base/text.h"
#include "metrics/metric.h"

enum scope {
    SCOPE_WHOLE,
    SCOPE_POSITIVE,
    SCOPE_ONE_CLASS,
    SCOPE_EACH_CLASS,
    SCOPE_MACRO,
    SCOPE_MICRO,
    SCOPE_WEIGHTED,
};

struct choice {
    const struct metric *metric;
    enum scope scope;
    char name[40];          /* with an average's suffix, but without a class */
    struct text class_name; /* as typed, for SCOPE_ONE_CLASS */
    bool optional;          /* not named by the user, so left out where it does not apply */
    bool hidden;            /* only a gate needs it */
};

/* A zeroed list is empty. */
struct choices {
    struct choice *list;
    size_t count, capacity;
};

/* `tables` ends at NULL. Finds a metric by its name or an alias. */
bool choice_find(struct choice *choice, const struct metric *const *tables, struct text spelling,
                 struct error *error);

/* Returns the choice's place in the list, which holds each one once. */
size_t choices_add(struct choices *choices, struct choice choice);

/* Adds, as optional, every form of each metric that has all of `traits`. */
void choices_add_tables(struct choices *choices, const struct metric *const *tables,
                        unsigned traits);

/* What the metrics need, together. */
unsigned choices_needs(const struct choices *choices);

/* Whether `a` is better than `b`: 1 if so, -1 if it is worse, else 0. */
int metric_prefers(const struct metric *metric, double a, double b);

#endif
