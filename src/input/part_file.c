#include "input/part_file.h"

#include "input/foreign.h"

#include <stdlib.h>

/* The head grows to show a header and some rows, but only the header may take it past a limit. */
enum { HEAD_LINES = 4, HEAD_BYTES = 8 << 20 };

static bool shows_enough(struct text bytes)
{
    size_t lines = 0, wanted = bytes.length < HEAD_BYTES ? HEAD_LINES : 1;
    for (size_t i = 1; i + 1 < bytes.length && lines < wanted; i++)
        lines += !is_line_end(bytes.data[i - 1]) && is_line_end(bytes.data[i]);
    return lines == wanted;
}

static const char *first_line_end(struct text bytes)
{
    struct text line = first_line_of(bytes);
    if (text_ends_with(line, "\r"))
        return "\r";
    return text_ends_with(line, "\r\n") ? "\r\n" : "\n";
}

static bool read_head_bytes(struct part_file *part, struct block *block, struct error *error)
{
    do {
        size_t kept = part->head_bytes, got;
        if (kept > MAX_ROW_BYTES)
            return fail(error, "%s:1: " ROW_LIMIT_MESSAGE, part->layout.file);
        size_t more = kept && kept < MAX_ROW_BYTES ? kept : BLOCK_BYTES;
        if (!stream_read(&part->stream, slab_room(&block->slab, kept, more), more, &got, error))
            return false;
        part->head_bytes += more;
        block->slab.end += got;
        block->ends_file = got < more;
        if (!kept && !expect_text_table(slab_text(&block->slab), error)) {
            error_prepend(error, "%s: ", part->layout.file);
            return false;
        }
    } while (!block->ends_file && !shows_enough(slab_text(&block->slab)));
    part->line_end = first_line_end(slab_text(&block->slab));
    slab_seal(&block->slab, block->ends_file, part->line_end);
    return true;
}

bool part_file_open(struct part_file *part, struct source *source, const struct schema *schema,
                    struct block *block, struct error *error)
{
    const struct input_options *options = &schema->options;
    part->head = &part->own_head;
    part->layout = (struct layout){.file = source->name, .options = options};
    if (!stream_open(&part->stream, source, options->read_twice, error) ||
        !read_head_bytes(part, block, error))
        return false;
    struct text bytes = slab_text(&block->slab);
    if (schema->head && head_suits(schema->head, bytes, &block->index.record) &&
        (options->escape != ESCAPE_DETECT || schema->head->dialect.backslash == source->from_spark))
        part->head = schema->head;
    else if (!head_read(&part->own_head, bytes, block->ends_file, source, options, error))
        return false;
    part->layout.dialect = part->head->dialect;
    if (part_file_is_void(part) && !block->ends_file)
        return fail(error, "%s: found no table in the first %zu KiB", source->name,
                    bytes.length >> 10);
    if (part_file_is_void(part) && !source->in_folder && !options->allow_empty)
        return fail(error, "%s: the input is empty", source->name);
    return true;
}

static bool have_same_names(const struct names *a, const struct names *b)
{
    for (size_t i = 0; a != b && i < MINIMUM(a->count, b->count); i++)
        if (!text_equal(a->list[i], b->list[i]))
            return false;
    return a->count == b->count;
}

static bool have_same_dialect(const struct dialect *a, const struct dialect *b)
{
    return a->separator == b->separator && a->backslash == b->backslash && a->width == b->width &&
           a->ragged == b->ragged;
}

static bool place_by_name(const struct part_file *part, const struct schema *schema,
                          struct place *place, struct error *error)
{
    const struct source *source = part->stream.source;
    uint32_t field = names_find(&part->head->names, place->name);
    for (size_t i = source->column_count; i--;) {
        if (text_equal(source->columns[i].name, place->name) &&
            (field >= AMBIGUOUS || !text_equal(part->head->names.list[field], place->name))) {
            place->constant = source->columns[i].value;
            return true;
        }
    }
    place->field = field;
    if (field < AMBIGUOUS)
        return true;
    error_set(error, "%s: there is %s column \"%.*s\", unlike in %s", source->name,
              field == AMBIGUOUS ? "more than one" : "no", TEXT_SHOWN(place->name), schema->file);
    error_append_names(error, &part->head->names);
    return false;
}

bool part_file_place_columns(struct part_file *part, const struct schema *schema,
                             struct error *error)
{
    const struct names *own = &part->head->names, *first = &schema->head->names;
    bool same_names = have_same_names(own, first);
    if (schema->options.no_header && own->count != first->count)
        return fail(error, "%s: the rows have %zu fields, but those of %s have %zu",
                    part->layout.file, own->count, schema->file, first->count);
    part->layout.like_first =
        same_names && have_same_dialect(&part->head->dialect, &schema->head->dialect);
    part->layout.places = part->places = allocate(schema->names.count, sizeof *part->places);
    for (size_t column = 0; column < schema->names.count; column++) {
        struct place *place = &part->places[column];
        *place = (struct place){NO_FIELD, schema->names.list[column], text_of("")};
        if (same_names && column < own->count)
            place->field = (uint32_t)column;
        else if ((!schema->used || schema->used[column]) &&
                 !place_by_name(part, schema, place, error))
            return false;
    }
    return true;
}

/* As on a pipe, a full block is never the last. */
uint64_t part_file_last_block(const struct part_file *part)
{
    return 1 + (MAXIMUM(part->stream.size, part->head_bytes) - part->head_bytes) / BLOCK_BYTES;
}

bool part_file_fill(struct part_file *part, struct block *block, struct error *error)
{
    char *room = slab_room(&block->slab, 0, BLOCK_BYTES);
    size_t got;
    if (part->stream.seekable) {
        uint64_t offset = part->head_bytes + (block->number - 1) * BLOCK_BYTES;
        got = MINIMUM(MAXIMUM(part->stream.size, offset) - offset, BLOCK_BYTES);
        if (!stream_read_at(&part->stream, room, got, offset, error))
            return false;
    } else if (!stream_read(&part->stream, room, BLOCK_BYTES, &got, error)) {
        return false;
    }
    block->slab.end += got;
    block->ends_file = got < BLOCK_BYTES;
    slab_seal(&block->slab, block->ends_file, part->line_end);
    return true;
}

void part_file_close(struct part_file *part)
{
    stream_close(&part->stream);
    head_free(&part->own_head);
    free(part->places);
}
