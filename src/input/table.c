#include "input/table.h"

#include "base/progress.h"
#include "input/columns.h"
#include "input/pipeline.h"

#include <stdlib.h>

enum {
    /* More workers than these only queue for their turns. */
    MOST_WORKERS = 32,
    MOST_STREAM_WORKERS = 6,
    /* Below this a thread costs more than it saves. Opening a file costs as much as some bytes. */
    THREADED_BYTES = 4 * BLOCK_BYTES,
    BYTES_PER_OPEN = 16 << 10,
};

struct table {
    struct sources sources;
    struct schema schema;
    size_t first_source; /* the first that holds anything */
    struct part_file first;
    struct block first_block;
    bool was_read;
    uint64_t rows;
};

static bool fail_on_no_rows(const struct table *table, struct error *error)
{
    const struct sources *sources = &table->sources;
    if (sources->count == 1)
        return fail(error, "%s: there are no data rows", sources->list[0].name);
    return fail(error, "there are no data rows in %s or the files after it", sources->list[0].name);
}

static void name_columns(struct schema *schema, const struct source *source)
{
    const struct names *own = &schema->head->names;
    for (size_t i = 0; i < own->count; i++)
        names_add(&schema->names, own->list[i]);
    for (size_t i = 0; i < source->column_count; i++)
        if (dictionary_find(&schema->names.exact.spellings, source->columns[i].name) == NOT_FOUND)
            names_add(&schema->names, source->columns[i].name);
}

static bool open_first_part(struct table *table, struct error *error)
{
    struct schema *schema = &table->schema;
    for (;; table->first_source++) {
        struct part_file *part = &table->first;
        if (!part_file_open(part, &table->sources.list[table->first_source], schema,
                            &table->first_block, error))
            return false;
        if (part->own_head.names.count)
            break;
        if (table->first_source + 1 == table->sources.count)
            return schema->options.allow_empty || fail_on_no_rows(table, error);
        part_file_close(&table->first);
        table->first = (struct part_file){0};
    }
    schema->head = table->first.head;
    schema->file = table->first.layout.file;
    name_columns(schema, table->first.stream.source);
    bool ok = part_file_place_columns(&table->first, schema, error);
    schema->used = allocate_zeroed(schema->names.count, sizeof *schema->used);
    return ok;
}

struct table *table_open(const char *const *operands, size_t count,
                         const struct input_options *options, struct error *error)
{
    struct table *table = allocate_zeroed(1, sizeof *table);
    table->schema.options = *options;
    if (sources_list(&table->sources, operands, count, error) && open_first_part(table, error))
        return table;
    table_close(table);
    return NULL;
}

bool table_is_void(const struct table *table)
{
    return part_file_is_void(&table->first);
}

const struct names *table_names(const struct table *table)
{
    return &table->schema.names;
}

const struct layout *table_layout(const struct table *table)
{
    return &table->first.layout;
}

const struct sources *table_sources(const struct table *table)
{
    return &table->sources;
}

struct text table_header(const struct table *table)
{
    return table_is_void(table) ? text_of("") : table->first.head->header;
}

struct text table_first_value(struct table *table, size_t column)
{
    const struct layout *layout = &table->first.layout;
    struct record *row = &table->first_block.index.record;
    uint32_t field = layout->places[column].field;
    if (field == NO_FIELD)
        return layout->places[column].constant;
    struct text rest =
        text_after(slab_text(&table->first_block.slab), table->first.head->above.length);
    for (; record_read(row, &layout->dialect, rest) == RECORD_WHOLE;
         rest = text_after(rest, row->line.length)) {
        if (field >= row->count)
            continue;
        struct text value = field_value(&row->reader, &layout->dialect, row->fields[field]);
        if (!is_missing(layout->options, value) && !text_equal(value, layout->places[column].name))
            return value;
    }
    return text_of("");
}

void table_use(struct table *table, size_t column)
{
    table->schema.used[column] = true;
}

bool table_find(struct table *table, const struct column_wish *wish, size_t *column,
                struct error *error)
{
    if (!names_resolve(&table->schema.names, wish, table->schema.options.no_header, column,
                       error)) {
        error_prepend(error, "%s: ", table->first.layout.file);
        return false;
    }
    table_use(table, *column);
    return true;
}

/* The size of the files as they are stored, or 0 if a pipe hides it. */
static uint64_t stored_bytes(const struct table *table)
{
    const struct stat *first = &table->first.stream.source->status;
    uint64_t bytes = S_ISREG(first->st_mode) ? (uint64_t)first->st_size : 0;
    for (size_t i = table->first_source + 1; bytes && i < table->sources.count; i++) {
        off_t size = table->sources.list[i].listed_size;
        bytes = size < 0 ? 0 : bytes + (uint64_t)size;
    }
    return bytes;
}

static unsigned count_workers(const struct table *table)
{
    size_t files = table->sources.count;
    uint64_t bytes = stored_bytes(table);
    bool seekable = table->first.stream.seekable;
    if ((files == 1 && table->first_block.ends_file) ||
        (seekable && bytes && bytes + files * BYTES_PER_OPEN < THREADED_BYTES))
        return 1;
    unsigned most = files == 1 && !seekable ? MOST_STREAM_WORKERS : MOST_WORKERS;
    return MAXIMUM(MINIMUM(table->schema.options.jobs, most), 1);
}

bool table_read(struct table *table, const struct consumer *consumer, struct error *error)
{
    if (table_is_void(table))
        return true;
    struct reading reading = {.schema = &table->schema,
                              .sources = table->sources.list + table->first_source,
                              .source_count = table->sources.count - table->first_source,
                              .jobs = count_workers(table),
                              .consumer = consumer,
                              .opened = table->was_read ? NULL : &table->first,
                              .first_block = &table->first_block};
    uint64_t rows;
    table->was_read = true;
    progress_begin(NULL, stored_bytes(table));
    if (!pipeline_run(&reading, &rows, error))
        return false;
    table->rows = rows;
    return rows || table->schema.options.allow_empty || fail_on_no_rows(table, error);
}

uint64_t table_rows(const struct table *table)
{
    return table->rows;
}

uint64_t table_expected_rows(const struct table *table)
{
    size_t row_bytes = table->first.head->row_bytes;
    return row_bytes && table->first.stream.seekable ? stored_bytes(table) / row_bytes : 0;
}

void table_close(struct table *table)
{
    if (!table)
        return;
    part_file_close(&table->first);
    block_free(&table->first_block);
    names_free(&table->schema.names);
    free(table->schema.used);
    sources_free(&table->sources);
    free(table);
}
