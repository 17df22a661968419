#include "partition/assign.h"

#include "partition/balance.h"
#include "partition/deal.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_GROUPED_CELLS = 50000000 };

/* Draws use the streams from 0 up. */
#define SAMPLE_STREAM UINT64_MAX

static unsigned jobs_of(const struct plan *plan)
{
    return table_layout(plan->table)->options->jobs;
}

static bool holdout_shares(const struct scheme *scheme, uint64_t rows, struct shares *shares,
                           struct error *error)
{
    uint64_t test = size_in_rows(scheme->test, rows), valid = size_in_rows(scheme->valid, rows);
    if (test >= rows || valid >= rows - test)
        return fail(error,
                    "holding out %" PRIu64 " of %" PRIu64 " rows leaves the train part empty",
                    test + MINIMUM(valid, UINT64_MAX - test), rows);
    *shares = (struct shares){ROLE_GAP, false, {rows - test - valid, valid, test}};
    return true;
}

static bool find_shares(struct plan *plan, struct shares *shares, struct error *error)
{
    const struct scheme *scheme = plan->scheme;
    const struct census *census = &plan->census;
    size_t units = scheme->group ? census->groups.count : census->rows;
    if (scheme->leave_one_out && units > MAX_FOLDS)
        return fail(error, "--leave-one-out would pass the limit of 10,000,000 folds");
    if (scheme->leave_one_out)
        plan->folds = plan->part_count = MAXIMUM(units, 2);
    size_t needed = plan_parts_to_fill(plan);
    if (units < needed)
        return fail(error, "%zu %s%s cannot fill %zu %s, so one would be empty", units,
                    scheme->group ? "group" : "row", units == 1 ? "" : "s", needed,
                    is_holdout(scheme) ? "parts" : "folds");
    if (scheme->group && census->classes.count * needed > MAX_GROUPED_CELLS)
        return fail(error, "with --group, classes times folds has a limit of 50,000,000");
    *shares = (struct shares){.count = plan->folds, .equal = true};
    return !is_holdout(scheme) || holdout_shares(scheme, census->rows, shares, error);
}

static struct row_parts spread_groups(const struct census *census, const uint32_t *part_of_group,
                                      size_t part_count)
{
    struct row_parts parts = row_parts_create(census->rows, part_count);
    const uint32_t *group_of = census->groups.of_row;
    for (size_t row = 0, rows = census->rows; row < rows; row++)
        set_part(parts, row, part_of_group[group_of[row]]);
    return parts;
}

static void draw_at_random(const struct plan *plan, const struct shares *shares, bool contiguous,
                           uint64_t first_stream, size_t draws, struct row_parts *parts)
{
    const struct census *census = &plan->census;
    struct loads loads = {0};
    if (plan->scheme->group)
        loads = loads_create(&census->groups, &census->classes);
    for (size_t draw = 0; draw < draws; draw++) {
        struct random random = random_start(plan->scheme->seed, first_stream + draw);
        uint32_t *part_of_group = loads.list ? balance_groups(&loads, shares, &random) : NULL;
        parts[draw] = part_of_group
                          ? spread_groups(census, part_of_group, shares->count)
                          : deal_rows(&census->classes, shares, contiguous, &random, jobs_of(plan));
        free(part_of_group);
    }
    loads_free(&loads);
}

bool draw_sample(struct plan *plan, struct error *error)
{
    struct census *census = &plan->census;
    uint64_t wanted = size_in_rows(plan->scheme->sample, census->rows);
    if (!wanted || wanted >= census->rows)
        return true;
    if (census->groups.count == 1)
        return fail(error, "--sample takes whole groups, and there is only one");
    struct shares shares = {ROLE_GAP, false, {census->rows - wanted, 0, wanted}};
    struct row_parts parts;
    draw_at_random(plan, &shares, false, SAMPLE_STREAM, 1, &parts);
    census_keep(census, parts, ROLE_TEST);
    free(parts.list);
    return true;
}

static struct row_parts one_part_each(const struct census *census, size_t part_count)
{
    struct row_parts parts = row_parts_create(census->rows, part_count);
    for (size_t row = 0; row < census->rows; row++)
        set_part(parts, row, census->groups.of_row ? census->groups.of_row[row] : (uint32_t)row);
    return parts;
}

/* The share of all 64-bit values. */
static uint64_t hash_share(struct size size)
{
    return size.out_of ? (uint64_t)(((unsigned __int128)size.amount << 64) / size.out_of) : 0;
}

/* The salt depends on the number of folds, so that a training part can be folded by the same key.
 */
struct hash_rule hash_rule_for(const struct plan *plan, size_t draw)
{
    uint64_t salt = random_start(plan->scheme->seed, plan->folds << 32 | draw).state;
    uint64_t test = hash_share(plan->scheme->test), valid = hash_share(plan->scheme->valid);
    return (struct hash_rule){salt, plan->folds, test, test + valid};
}

static struct row_parts parts_by_hash(const struct plan *plan, size_t draw)
{
    struct hash_rule rule = hash_rule_for(plan, draw);
    struct row_parts parts = row_parts_create(plan->census.rows, plan->part_count);
    for (size_t row = 0; row < plan->census.rows; row++)
        set_part(parts, row, part_of_hash(&rule, plan->census.keys[row]));
    return parts;
}

/* What each piece of time is known as: its role in a holdout split, or else its test fold. */
static uint32_t *label_pieces(const struct plan *plan, const struct time_fold *folds, size_t pieces)
{
    bool holdout = is_holdout(plan->scheme);
    uint32_t *labels = allocate(pieces, sizeof *labels);
    for (size_t piece = 0; piece < pieces; piece++)
        labels[piece] = holdout ? ROLE_GAP : 0;
    for (uint32_t fold = 0; fold < plan->folds; fold++)
        for (uint32_t role = holdout ? ROLE_TRAIN : ROLE_TEST; role <= ROLE_TEST; role++)
            for (size_t i = folds[fold].spans[role].start; i < folds[fold].spans[role].end; i++)
                labels[i] = holdout ? role : fold + 1;
    return labels;
}

static void place_in_time(struct plan *plan, struct cuts cuts)
{
    uint32_t *labels = label_pieces(plan, plan->time_folds, cuts.count + 1);
    bool holdout = is_holdout(plan->scheme);
    if (!holdout)
        plan->part_count = cuts.count + 1;
    struct row_parts parts = plan->parts[0] = row_parts_create(plan->census.rows, plan->part_count);
    const uint64_t *times = plan->census.keys;
    for (size_t row = 0, rows = plan->census.rows; row < rows; row++) {
        uint32_t piece = piece_of(cuts, times[row]);
        set_part(parts, row, holdout ? labels[piece] : piece);
    }
    if (holdout)
        free(labels);
    else
        plan->time_fold_of_part = labels;
}

static bool assign_by_time(struct plan *plan, const struct shares *shares, struct error *error)
{
    const struct scheme *scheme = plan->scheme;
    struct timeline timeline = timeline_create(plan->census.keys, plan->census.rows, jobs_of(plan));
    struct time_fold *folds = plan->time_folds = allocate(plan->folds, sizeof *folds);
    bool ok = is_holdout(scheme) ? timeline_holdout(&timeline, shares, scheme->gap, folds, error)
                                 : timeline_folds(&timeline, plan->folds, scheme->gap,
                                                  scheme->window, folds, error);
    struct cuts cuts = ok ? timeline_cut_folds(&timeline, folds, plan->folds) : (struct cuts){0};
    free(timeline.sorted);
    if (ok)
        place_in_time(plan, cuts);
    free(cuts.keys);
    return ok;
}

bool assign_parts(struct plan *plan, struct error *error)
{
    const struct scheme *scheme = plan->scheme;
    plan->parts = allocate_zeroed(plan->draws, sizeof *plan->parts);
    if (scheme->hash) {
        for (size_t draw = 0; draw < plan->draws; draw++)
            plan->parts[draw] = parts_by_hash(plan, draw);
        return true;
    }
    struct shares shares;
    if (!find_shares(plan, &shares, error))
        return false;
    if (scheme->time)
        return assign_by_time(plan, &shares, error);
    if (scheme->leave_one_out)
        plan->parts[0] = one_part_each(&plan->census, plan->part_count);
    else
        draw_at_random(plan, &shares, scheme->contiguous, 0, plan->draws, plan->parts);
    return true;
}
