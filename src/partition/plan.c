#include "partition/plan.h"

#include "base/unicode.h"
#include "partition/assign.h"
#include "partition/keys.h"
#include "partition/ordered.h"
#include "partition/row_bytes.h"

#include <stdlib.h>

enum { CLASSES_NAMED = 3 };

const char *role_name(enum role role)
{
    return (const char *[]){"train", "valid", "test", "gap"}[role];
}

bool plan_has_role(const struct plan *plan, enum role role)
{
    const struct scheme *scheme = plan->scheme;
    return role == ROLE_VALID ? scheme->valid.amount
           : role == ROLE_GAP ? is_holdout(scheme) && scheme->gap
                              : true;
}

static bool plan_start(struct plan *plan, struct table *table, const struct scheme *scheme,
                       struct error *error)
{
    size_t folds = scheme_folds(scheme);
    *plan = (struct plan){.scheme = scheme,
                          .table = table,
                          .draws = scheme_draws(scheme),
                          .folds = folds,
                          .part_count = is_holdout(scheme) ? ROLES : folds};
    use_all_columns(table);
    return find_scheme_columns(table, scheme, &plan->columns, error);
}

static void count_sizes(struct plan *plan)
{
    plan->sizes = allocate_zeroed(plan->draws * plan->part_count, sizeof *plan->sizes);
    for (size_t draw = 0; plan->parts && draw < plan->draws; draw++) {
        uint64_t *sizes = plan->sizes + draw * plan->part_count;
        struct row_parts parts = plan->parts[draw];
        for (size_t row = 0, rows = plan->census.rows; row < rows; row++)
            sizes[part_at(parts, row)]++;
    }
}

/* The size from which a class has a whole row's share in every part, and so must reach it. */
static uint64_t safe_class_size(const struct plan *plan)
{
    if (plan->scheme->group)
        return UINT64_MAX;
    if (!is_holdout(plan->scheme))
        return plan->folds;
    uint64_t smallest = plan->census.rows;
    for (size_t part = 0; part < plan->part_count; part++)
        if (plan->sizes[part])
            smallest = MINIMUM(smallest, plan->sizes[part]);
    return (plan->census.rows - 1) / smallest + 1;
}

/* How many parts of the first draw each class reaches; 0 if it has too few rows to try. */
static size_t *count_parts_reached(const struct plan *plan, size_t parts)
{
    const struct numbering *classes = &plan->census.classes;
    size_t *reached = allocate(classes->count, sizeof *reached);
    uint32_t *places = allocate(classes->count, sizeof *places), in_doubt = 0;
    uint64_t safe = safe_class_size(plan);
    for (size_t c = 0; c < classes->count; c++) {
        reached[c] = classes->sizes[c] >= safe ? parts : 0;
        places[c] = !reached[c] && classes->sizes[c] >= parts ? in_doubt++ : NO_CLASS;
    }
    bool *seen = allocate_zeroed(in_doubt, plan->part_count);
    for (size_t row = 0, unseen = in_doubt * parts; unseen && row < plan->census.rows; row++) {
        size_t c = classes->of_row[row];
        size_t cell = places[c] * plan->part_count + part_at(plan->parts[0], row);
        if (places[c] != NO_CLASS && !seen[cell]) {
            seen[cell] = true;
            reached[c]++;
            unseen--;
        }
    }
    free(seen);
    free(places);
    return reached;
}

static void warn_of_small_classes(struct plan *plan)
{
    const struct census *census = &plan->census;
    bool holdout = is_holdout(plan->scheme);
    size_t parts = plan_parts_to_fill(plan), small = 0;
    size_t *reached = count_parts_reached(plan, parts);
    struct buffer names = {0};
    for (size_t c = 0; c < census->classes.count; c++)
        if (reached[c] < parts && small++ < CLASSES_NAMED) {
            size_t rows = census->classes.sizes[c];
            buffer_add_string(&names, small > 1 ? ", \"" : "\"");
            buffer_add_printable(&names, census->class_names[c]);
            buffer_printf(&names, "\" (%zu row%s)", rows, rows == 1 ? "" : "s");
        }
    if (small > CLASSES_NAMED)
        buffer_printf(&names, " and %zu more", small - CLASSES_NAMED);
    if (small)
        buffer_printf(&plan->warnings, "warning: too few %s to reach every %s: class%s %s%s\n",
                      plan->scheme->group ? "groups" : "rows", holdout ? "part" : "fold",
                      small > 1 ? "es" : "", buffer_string(&names),
                      small > CLASSES_NAMED && !plan->scheme->bins ? "; use --bins for numbers"
                                                                   : "");
    buffer_free(&names);
    free(reached);
}

static void restore_left_out(const struct plan *plan, struct row_parts *parts)
{
    struct row_parts all = row_parts_create(plan->census.table_rows, plan->part_count);
    for (size_t row = 0, used = 0; row < plan->census.table_rows; row++)
        set_part(all, row, plan->census.left_out[row] ? NO_PART : part_at(*parts, used++));
    free(parts->list);
    *parts = all;
}

bool plan_make(struct plan *plan, struct table *table, const struct scheme *scheme,
               struct error *error)
{
    if (!plan_start(plan, table, scheme, error) ||
        !census_take(&plan->census, table, scheme, &plan->columns, error) ||
        !draw_sample(plan, error) || !assign_parts(plan, error))
        return false;
    free(plan->census.keys);
    plan->census.keys = NULL;
    count_sizes(plan);
    if (scheme->stratify)
        warn_of_small_classes(plan);
    if (plan->census.time_kinds == (HAS_LOCAL_TIMES | HAS_OFFSET_TIMES))
        buffer_add_string(&plan->warnings,
                          "warning: only some times have an offset; the others are taken as UTC\n");
    for (size_t draw = 0; plan->census.left_out && draw < plan->draws; draw++)
        restore_left_out(plan, &plan->parts[draw]);
    return plan_check_sizes(plan, error);
}

bool plan_stream(struct plan *plan, struct table *table, const struct scheme *scheme,
                 struct error *error)
{
    if (!plan_start(plan, table, scheme, error))
        return false;
    count_sizes(plan);
    return true;
}

bool plan_check_sizes(const struct plan *plan, struct error *error)
{
    static const char advice[] = "--hash sends none of these keys there; --group fills every part, "
                                 "and a part that came from --hash needs another --seed";
    bool holdout = is_holdout(plan->scheme);
    for (size_t i = 0; plan->scheme->hash && i < plan->draws * plan->part_count; i++) {
        size_t part = i % plan->part_count;
        if (!plan->sizes[i] && !holdout)
            return fail(error, "fold %zu is empty: %s", part + 1, advice);
        if (!plan->sizes[i] && plan_has_role(plan, part))
            return fail(error, "the %s part is empty: %s", role_name(part), advice);
    }
    return true;
}

static void stream_parts(const struct plan *plan, struct batch *batch, size_t first_draw,
                         size_t draws, uint32_t *parts)
{
    size_t stride = batch->count;
    uint64_t *hashes = allocate(stride, sizeof *hashes);
    bool *skipped = allocate_zeroed(stride, sizeof *skipped);
    batch_keys(batch, plan->columns.hash, plan->scheme->classes.match, hashes, skipped);
    for (size_t i = 0; i < draws; i++, parts += stride) {
        struct hash_rule rule = hash_rule_for(plan, first_draw + i);
        for (size_t row = 0; row < batch->count; row++)
            parts[row] = skipped[row] ? NO_PART : part_of_hash(&rule, hashes[row]);
    }
    free(skipped);
    free(hashes);
}

void plan_parts(const struct plan *plan, struct batch *batch, size_t first_draw, size_t draws,
                uint32_t *parts)
{
    if (!plan->parts) {
        stream_parts(plan, batch, first_draw, draws, parts);
        return;
    }
    /* The reader notices a file that has grown only when it comes to the end. */
    size_t first = MINIMUM(batch->first_row, plan->census.table_rows);
    size_t count = batch->count, known = MINIMUM(count, plan->census.table_rows - first);
    for (size_t i = 0; i < draws; i++, parts += count) {
        struct row_parts list = plan->parts[first_draw + i];
        for (size_t row = 0; row < known; row++)
            parts[row] = part_at(list, first + row);
        memset(parts + known, 0xff, (count - known) * sizeof *parts);
    }
}

struct part_range plan_range(const struct plan *plan, struct selection selection)
{
    if (is_holdout(plan->scheme))
        return (struct part_range){selection.role, 1, false};
    if (!plan->time_folds)
        return (struct part_range){(uint32_t)selection.fold, 1, selection.role == ROLE_TRAIN};
    struct time_span span = plan->time_folds[selection.fold].spans[selection.role];
    return (struct part_range){(uint32_t)span.start, (uint32_t)(span.end - span.start), false};
}

uint64_t plan_size(const struct plan *plan, struct selection selection)
{
    struct part_range range = plan_range(plan, selection);
    const uint64_t *sizes = plan->sizes + selection.draw * plan->part_count + range.first;
    uint64_t inside = 0;
    for (size_t i = 0; i < range.count; i++)
        inside += sizes[i];
    return range.outside ? plan->census.rows - inside : inside;
}

void plan_free(struct plan *plan)
{
    for (size_t draw = 0; plan->parts && draw < plan->draws; draw++)
        free(plan->parts[draw].list);
    free(plan->parts);
    free(plan->sizes);
    free(plan->time_folds);
    free(plan->time_fold_of_part);
    buffer_free(&plan->warnings);
    census_free(&plan->census);
}
