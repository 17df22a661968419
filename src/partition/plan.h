/* Which part every row of a table is in, decided in a first pass and looked up in later ones.
 *
 *     scheme_check, scheme_prepare_input, table_open, plan_make, then copy_rows or plan_parts
 *
 * A holdout split has one fold, whose parts are the roles. Otherwise part i is the test part of
 * fold i, except by time, where parts are stretches of time. Use a selection to tell. */
#ifndef MLEVAL_PARTITION_PLAN_H
#define MLEVAL_PARTITION_PLAN_H

#include "partition/census.h"
#include "partition/timeline.h"

struct plan {
    const struct scheme *scheme;
    struct table *table;
    struct scheme_columns columns;
    size_t draws, folds, part_count;

    struct census census;
    struct row_parts *parts;      /* by draw, then row of the table; NULL if it streams */
    uint64_t *sizes;              /* by draw, then part */
    struct time_fold *time_folds; /* counted in parts */
    uint32_t *time_fold_of_part;  /* NULL unless folds are by time */
    struct buffer warnings;       /* whole lines */
};

/* The rows that have one role in one fold of one draw. Both count from 0. */
struct selection {
    size_t draw, fold;
    enum role role;
};

struct part_range {
    uint32_t first, count;
    bool outside;
};

/* Reads the table once. The scheme and the table must outlive the plan, which is to be freed even
 * after a failure. */
bool plan_make(struct plan *plan, struct table *table, const struct scheme *scheme,
               struct error *error);

/* Under --hash, a plan that needs no first pass and no memory. The first copy_rows counts its
 * rows and checks its sizes. */
bool plan_stream(struct plan *plan, struct table *table, const struct scheme *scheme,
                 struct error *error);

/* Fails if a part that should have rows has none. */
bool plan_check_sizes(const struct plan *plan, struct error *error);

/* The part of each of a batch's rows, or NO_PART: batch->count of them for each draw in turn.
 * Any thread may call it. Only a plan that streams can reject the batch; draws then still lie
 * the original count apart. */
void plan_parts(const struct plan *plan, struct batch *batch, size_t first_draw, size_t draws,
                uint32_t *parts);

struct part_range plan_range(const struct plan *plan, struct selection selection);

static inline bool range_has(struct part_range range, uint32_t part)
{
    return (part != NO_PART) & ((part - range.first < range.count) != range.outside);
}

/* The number of rows in a selection. */
uint64_t plan_size(const struct plan *plan, struct selection selection);

/* The fold, from 1, that tests a part; 0 if none does. Not for a holdout split. */
static inline uint32_t plan_fold_number(const struct plan *plan, uint32_t part)
{
    return plan->time_fold_of_part ? plan->time_fold_of_part[part] : part + 1;
}

/* "train", "valid", "test" or "gap". */
const char *role_name(enum role role);

/* Whether any row should have the role. */
bool plan_has_role(const struct plan *plan, enum role role);

/* The folds, or the train, test and perhaps valid parts. */
static inline size_t plan_parts_to_fill(const struct plan *plan)
{
    return !is_holdout(plan->scheme) ? plan->folds : plan_has_role(plan, ROLE_VALID) ? 3 : 2;
}

void plan_free(struct plan *plan);

#endif
