#include "partition/census.h"

#include "input/bounds.h"
#include "partition/keys.h"
#include "partition/ordered.h"
#include "partition/roster.h"
#include "partition/row_bytes.h"
#include "partition/strata.h"

#include <stdlib.h>

struct pass {
    const struct table *table;
    struct census *census;
    const struct scheme *scheme;
    const struct scheme_columns *columns;
    struct labels *labels;
    struct roster roster;
    bool has_keys;
    size_t expected_rows, capacity, left_out_capacity;
};

/* One batch's values. Those of skipped rows are squeezed out, which leaves `kept` of them. */
struct findings {
    uint32_t *labels;
    uint64_t *groups, *keys;
    bool *skipped;
    size_t capacity, kept;
    unsigned time_kinds;
};

static bool find_column(struct table *table, const char *option, const char *given, size_t *column,
                        struct error *error)
{
    *column = NO_COLUMN;
    struct column_wish wish = {.option = option, .given = given};
    return !given || table_find(table, &wish, column, error);
}

bool find_scheme_columns(struct table *table, const struct scheme *scheme,
                         struct scheme_columns *columns, struct error *error)
{
    return find_column(table, "--stratify", scheme->stratify, &columns->stratify, error) &&
           find_column(table, "--group", scheme->group, &columns->group, error) &&
           find_column(table, "--time", scheme->time, &columns->time, error) &&
           find_column(table, "--hash", scheme->hash, &columns->hash, error);
}

static void release_findings(void *scratch)
{
    struct findings *found = scratch;
    free(found->labels);
    free(found->groups);
    free(found->keys);
    free(found->skipped);
}

static void make_room(struct findings *found, size_t rows)
{
    if (!found->skipped || rows > found->capacity) {
        release_findings(found);
        found->capacity = 2 * rows;
        found->labels = allocate_zeroed(found->capacity, sizeof *found->labels);
        found->groups = allocate_zeroed(found->capacity, sizeof *found->groups);
        found->keys = allocate_zeroed(found->capacity, sizeof *found->keys);
        found->skipped = allocate(found->capacity, sizeof *found->skipped);
    }
    memset(found->skipped, 0, rows);
}

static void squeeze(struct findings *found, size_t rows)
{
    const bool *first = memchr(found->skipped, true, rows);
    found->kept = first ? (size_t)(first - found->skipped) : rows;
    for (size_t row = found->kept; row < rows; row++) {
        found->labels[found->kept] = found->labels[row];
        found->groups[found->kept] = found->groups[row];
        found->keys[found->kept] = found->keys[row];
        found->kept += !found->skipped[row];
    }
}

static void read_batch(void *context, struct batch *batch, void *scratch)
{
    const struct pass *pass = context;
    const struct scheme *scheme = pass->scheme;
    const struct scheme_columns *columns = pass->columns;
    struct findings *found = scratch;
    check_copyable(pass->table, batch);
    make_room(found, batch->count);
    if (pass->labels && batch_labels(batch, columns->stratify, pass->labels, found->labels))
        for (size_t row = 0; row < batch->count; row++)
            found->skipped[row] = found->labels[row] == MISSING_LABEL;
    if (scheme->bins)
        batch_number_keys(batch, columns->stratify, found->keys, found->skipped);
    if (scheme->group)
        batch_keys(batch, columns->group, scheme->classes.match, found->groups, found->skipped);
    if (scheme->hash)
        batch_keys(batch, columns->hash, scheme->classes.match, found->keys, found->skipped);
    if (scheme->time)
        found->time_kinds =
            batch_time_keys(batch, columns->time, scheme->time_format, found->keys, found->skipped);
    for (size_t row = 0; row < batch->count && batch->first_row + row < scheme->unusable_count;
         row++)
        found->skipped[row] |= scheme->unusable[batch->first_row + row];
    squeeze(found, batch->count);
}

static void grow_census(struct pass *pass, size_t needed)
{
    struct census *census = pass->census;
    size_t capacity = MAXIMUM(MAXIMUM(needed, pass->expected_rows), pass->capacity / 2 * 3);
    if (pass->labels)
        census->classes.of_row = reallocate(census->classes.of_row, capacity, sizeof(uint32_t));
    if (pass->scheme->group)
        census->groups.of_row = reallocate(census->groups.of_row, capacity, sizeof(uint32_t));
    if (pass->has_keys)
        census->keys = reallocate(census->keys, capacity, sizeof(uint64_t));
    pass->capacity = capacity;
}

static void note_skipped(struct pass *pass, const bool *skipped, size_t rows)
{
    struct census *census = pass->census;
    bool first = !census->left_out;
    RESERVE(census->left_out, pass->left_out_capacity, census->table_rows + rows);
    if (first)
        memset(census->left_out, 0, census->table_rows);
    memcpy(census->left_out + census->table_rows, skipped, rows);
}

static bool keep_batch(void *context, struct batch *batch, void *scratch, struct error *error)
{
    struct pass *pass = context;
    struct census *census = pass->census;
    const struct findings *found = scratch;
    if (!check_time_kind(batch, pass->columns->time, found->time_kinds, census->time_kinds))
        return fail(error, "%s", batch->error.message);
    census->time_kinds |= found->time_kinds;
    if (census->left_out || found->kept < batch->count)
        note_skipped(pass, found->skipped, batch->count);
    census->table_rows += batch->count;
    if (!found->kept)
        return true;

    size_t at = census->rows;
    census->rows += found->kept;
    if (census->rows > pass->capacity)
        grow_census(pass, census->rows);
    if (pass->labels)
        memcpy(census->classes.of_row + at, found->labels, found->kept * sizeof *found->labels);
    if (pass->has_keys)
        memcpy(census->keys + at, found->keys, found->kept * sizeof *found->keys);
    if (pass->scheme->group)
        roster_number(&pass->roster, found->groups, found->kept, census->groups.of_row + at);
    return pass->roster.count <= MAX_GROUPS ||
           fail(error,
                "--group %s has more than the limit of 10,000,000 groups; --hash keeps any "
                "number of them whole",
                pass->scheme->group);
}

static bool settle(struct pass *pass, unsigned jobs, struct error *error)
{
    struct census *census = pass->census;
    census->skipped = census->table_rows - census->rows;
    if (!census->rows)
        return fail(error, "every row has a missing value");
    if (pass->scheme->group)
        numbering_count(&census->groups, census->rows, pass->roster.count);
    if (pass->labels)
        return strata_from_labels(census, pass->labels, pass->scheme, error);
    if (pass->scheme->bins)
        strata_from_bins(census, pass->scheme->bins, jobs);
    else
        numbering_count(&census->classes, census->rows, 1);
    return true;
}

bool census_take(struct census *census, struct table *table, const struct scheme *scheme,
                 const struct scheme_columns *columns, struct error *error)
{
    *census = (struct census){0};
    struct pass pass = {
        .table = table,
        .census = census,
        .scheme = scheme,
        .columns = columns,
        .labels = scheme->stratify && !scheme->bins ? labels_create(LABELS_ARE_CLASSES) : NULL,
        .has_keys = scheme->bins || scheme->time || scheme->hash,
        .expected_rows = table_expected_rows(table),
    };
    struct consumer consumer = {&pass, sizeof(struct findings), read_batch, keep_batch,
                                release_findings};
    bool ok = table_read(table, &consumer, error) &&
              settle(&pass, table_layout(table)->options->jobs, error);
    roster_free(&pass.roster);
    labels_free(pass.labels);
    return ok;
}

void census_keep(struct census *census, struct row_parts parts, uint32_t part)
{
    if (!census->left_out)
        census->left_out = allocate_zeroed(census->table_rows, sizeof *census->left_out);
    size_t kept = 0;
    for (size_t row = 0, table_row = 0; row < census->rows; row++, table_row++) {
        while (census->left_out[table_row])
            table_row++;
        if (census->classes.of_row)
            census->classes.of_row[kept] = census->classes.of_row[row];
        if (census->groups.of_row)
            census->groups.of_row[kept] = census->groups.of_row[row];
        if (census->keys)
            census->keys[kept] = census->keys[row];
        census->left_out[table_row] = part_at(parts, row) != part;
        kept += !census->left_out[table_row];
    }
    census->rows = kept;
    if (census->groups.of_row)
        free(numbering_renumber(&census->groups, kept, NULL, census->groups.count));
    if (census->classes.of_row)
        strata_renumber(census, NULL, census->class_names, census->classes.count);
    else
        census->classes.sizes[0] = kept;
}

void census_free(struct census *census)
{
    free(census->left_out);
    numbering_free(&census->classes);
    numbering_free(&census->groups);
    free(census->keys);
    free(census->class_names);
    arena_free(&census->arena);
}
