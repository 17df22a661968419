#include "partition/copy.h"

#include "partition/render.h"
#include "partition/shuffle.h"

#include <stdlib.h>

/* A plan that streams meets bad rows while it writes. Holding this much back means that a small
 * input gives either its whole output or none. */
enum { HELD_BYTES = 1 << 20 };

struct copy {
    struct plan *plan;
    const struct route *routes;
    size_t count, first_draw, draws;
    struct added_cell *cells;
    struct shuffle **shuffles;
    bool counts, holds_back, write_failed;
};

struct workspace {
    uint32_t *parts;
    size_t capacity, stride;
    struct row_bytes rows[2]; /* whole, and with a column hidden */
    struct rendering *renderings;
    size_t rendering_count;
};

static void add_column_name(struct buffer *name, const struct scheme *scheme, const char *column,
                            size_t draw)
{
    name->length = 0;
    buffer_add_string(name, column);
    if (scheme_draws(scheme) > 1)
        buffer_printf(name, "_%zu", draw + 1);
}

bool check_added_columns(const struct table *table, const struct scheme *scheme, const char *column,
                         struct error *error)
{
    if (table_layout(table)->dialect.ragged)
        return fail(error, "the rows vary in length, so no column can be added; use -o or --only");
    const struct names *names = table_names(table);
    struct buffer name = {0};
    uint32_t found = NOT_FOUND;
    for (size_t draw = 0; found == NOT_FOUND && draw < scheme_draws(scheme); draw++) {
        add_column_name(&name, scheme, column, draw);
        found = names_find(names, buffer_text(&name));
    }
    if (found != NOT_FOUND)
        error_set(error, "the input already has a column \"%s\"; name the new one with --column",
                  buffer_string(&name));
    buffer_free(&name);
    return found == NOT_FOUND;
}

static size_t hidden_column(const struct route *route)
{
    return route->hides ? route->hidden : NO_COLUMN;
}

static void write_header(const struct plan *plan, const struct route *route)
{
    const struct dialect *dialect = &table_layout(plan->table)->dialect;
    struct buffer *into = &route->output->pending, name = {0};
    struct row_bytes rows = {0};
    row_bytes_of_header(&rows, plan->table, hidden_column(route));
    struct row header = rows.list[0];
    buffer_add(into, (struct text){header.data, header.cut});
    for (size_t draw = 0; header.length && route->column && draw < plan->draws; draw++) {
        add_column_name(&name, plan->scheme, route->column, draw);
        buffer_add_byte(into, dialect->separator);
        buffer_add_field(into, dialect, buffer_text(&name));
    }
    buffer_add(into, (struct text){header.data + header.cut, header.length - header.cut});
    buffer_free(&name);
    row_bytes_free(&rows);
}

static void render_batch(void *context, struct batch *batch, void *scratch)
{
    const struct copy *copy = context;
    const struct plan *plan = copy->plan;
    struct workspace *work = scratch;
    if (!work->renderings) {
        work->renderings = allocate_zeroed(copy->count, sizeof *work->renderings);
        work->rendering_count = copy->count;
    }
    check_copyable(plan->table, batch);
    work->stride = batch->count;
    RESERVE(work->parts, work->capacity, copy->draws * work->stride);
    plan_parts(plan, batch, copy->first_draw, copy->draws, work->parts);

    const struct route *listed[2] = {NULL, NULL};
    for (size_t i = 0; i < copy->count; i++) {
        const struct route *route = &copy->routes[i], **last = &listed[route->hides];
        struct row_bytes *rows = &work->rows[route->hides];
        if (!*last || hidden_column(*last) != hidden_column(route))
            row_bytes_of_batch(rows, plan->table, batch, hidden_column(route));
        *last = route;
        if (route->column)
            render_labelled(&work->renderings[i], rows, work->parts, batch->count, copy->cells,
                            plan->draws, work->stride);
        else
            render_selected(&work->renderings[i], rows,
                            work->parts + (route->selection.draw - copy->first_draw) * work->stride,
                            batch->count, plan_range(plan, route->selection));
    }
}

static void count_streamed(struct plan *plan, const struct workspace *work, size_t rows)
{
    for (size_t draw = 0; draw < plan->draws; draw++) {
        const uint32_t *parts = work->parts + draw * work->stride;
        uint64_t *sizes = plan->sizes + draw * plan->part_count;
        for (size_t row = 0; row < rows; row++)
            if (parts[row] != NO_PART)
                sizes[parts[row]]++;
            else if (!draw)
                plan->census.skipped++;
    }
    plan->census.table_rows += rows;
    plan->census.rows = plan->census.table_rows - plan->census.skipped;
}

static bool write_batch(void *context, struct batch *batch, void *scratch, struct error *error)
{
    struct copy *copy = context;
    const struct workspace *work = scratch;
    if (batch->rejected)
        return true;
    if (copy->counts)
        count_streamed(copy->plan, work, batch->count);
    for (size_t i = 0; i < copy->count; i++) {
        const struct rendering *rendering = &work->renderings[i];
        struct text bytes = buffer_text(&rendering->bytes);
        struct output *output = copy->routes[i].output;
        copy->holds_back &= output->pending.length + bytes.length < HELD_BYTES;
        if (!copy->shuffles[i] && copy->holds_back)
            buffer_add(&output->pending, bytes);
        else if (!copy->shuffles[i])
            output_write(output, bytes);
        else if (!shuffle_add(copy->shuffles[i], bytes.data, rendering->lengths, rendering->count,
                              error))
            return false;
        copy->write_failed |= output->failure != 0;
    }
    return !copy->write_failed || fail(error, "a write failed");
}

static void release_workspace(void *scratch)
{
    struct workspace *work = scratch;
    for (size_t i = 0; i < work->rendering_count; i++)
        rendering_free(&work->renderings[i]);
    free(work->renderings);
    row_bytes_free(&work->rows[0]);
    row_bytes_free(&work->rows[1]);
    free(work->parts);
}

struct shuffle *start_shuffle(const struct plan *plan, struct selection selection)
{
    uint64_t stream =
        UINT64_C(1) << 63 | selection.draw << 34 | selection.fold << 2 | selection.role;
    return shuffle_create(random_start(plan->scheme->seed, stream));
}

static void find_draws(struct copy *copy)
{
    size_t first = SIZE_MAX, end = 0;
    for (size_t i = 0; i < copy->count; i++) {
        const struct route *route = &copy->routes[i];
        bool all = route->column || copy->counts;
        first = MINIMUM(first, all ? 0 : route->selection.draw);
        end = MAXIMUM(end, all ? copy->plan->draws : route->selection.draw + 1);
    }
    copy->first_draw = first;
    copy->draws = end - first;
}

bool copy_rows(struct plan *plan, const struct route *routes, size_t count, struct error *error)
{
    struct copy copy = {.plan = plan,
                        .routes = routes,
                        .count = count,
                        .shuffles = allocate_zeroed(count, sizeof *copy.shuffles),
                        .counts = !plan->parts && !plan->census.table_rows,
                        .holds_back = !plan->parts};
    find_draws(&copy);
    for (size_t i = 0; i < count; i++) {
        write_header(plan, &routes[i]);
        if (routes[i].column && !copy.cells)
            copy.cells = cells_of_parts(plan);
        if (routes[i].shuffles)
            copy.shuffles[i] = start_shuffle(plan, routes[i].selection);
    }
    struct consumer consumer = {&copy, sizeof(struct workspace), render_batch, write_batch,
                                release_workspace};
    bool ok = table_read(plan->table, &consumer, error) &&
              (!copy.counts || plan_check_sizes(plan, error));
    for (size_t i = 0; i < count; i++)
        if (copy.shuffles[i]) {
            ok = ok && shuffle_write(copy.shuffles[i], routes[i].output, error);
            shuffle_free(copy.shuffles[i]);
        }
    free(copy.shuffles);
    free(copy.cells);
    return ok || copy.write_failed;
}
