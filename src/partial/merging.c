#include "partial/merging.h"

#include "eval/keeping.h"
#include "input/bounds.h"
#include "input/dialect.h"
#include "input/stream.h"
#include "partial/tables.h"

#include <inttypes.h>
#include <stdlib.h>

static bool add_table_line(struct merging *merging, const struct origin *origin,
                           const struct letter *letter, struct error *error)
{
    if (letter->address.line == letter->address.lines)
        return json_is_true(json_object_get(letter->members, "end")) || fail(error, MALFORMED);
    return load_line(&merging->loader, &merging->evaluation, &origin->head, letter, error);
}

static bool add_waiting(struct merging *merging, struct origin *origin, struct error *error)
{
    struct text lines = buffer_text(&origin->waiting), line;
    bool ok = true;
    while (ok && text_next_item(&lines, '\n', &line) && line.length) {
        struct letter letter;
        ok = envelope_open(&letter, line, error) && add_table_line(merging, origin, &letter, error);
        json_decref(letter.members);
        if (!ok)
            error_prepend(error, "in line %" PRIu32 " of this summary: ", letter.address.line);
    }
    buffer_free(&origin->waiting);
    return ok;
}

static bool add_head(struct merging *merging, struct origin *origin, json_t *members,
                     struct error *error)
{
    struct partial_head *head = &origin->head;
    if (!origin->has_head && !(partial_head_read(head, members, &merging->precedents,
                                                 &merging->evaluation, merging->request, error) &&
                               add_waiting(merging, origin, error)))
        return false;
    origin->has_head = true;
    merging->summaries += head->summaries;
    merging->rows += head->rows;
    return (merging->summaries <= INT64_MAX && merging->rows <= INT64_MAX) ||
           fail(error, MALFORMED);
}

static bool deliver(struct merging *merging, const struct letter *letter, struct text line,
                    struct error *error)
{
    size_t number = roll_note(&merging->roll, letter->address);
    EXTEND_ZEROED(merging->origins, merging->origin_count, merging->origin_capacity, number + 1);
    struct origin *origin = &merging->origins[number];
    if (letter->address.line == 1)
        return add_head(merging, origin, letter->members, error);
    if (origin->has_head)
        return add_table_line(merging, origin, letter, error);
    buffer_add(&origin->waiting, line);
    buffer_add_byte(&origin->waiting, '\n');
    return true;
}

bool merging_add_line(struct merging *merging, struct text line, struct error *error)
{
    struct letter letter;
    line = text_trim(without_mark(line));
    if (!line.length)
        return true;
    bool ok = envelope_open(&letter, line, error) && deliver(merging, &letter, line, error);
    json_decref(letter.members);
    return ok;
}

/* Adds the whole lines among the bytes, or all at the end, and leaves the rest. */
static bool add_lines(struct merging *merging, struct buffer *bytes, bool at_end,
                      uint64_t *line_number, struct error *error)
{
    struct text rest = buffer_text(bytes), line;
    while (text_next_item(&rest, '\n', &line)) {
        if (line.length > MAX_LINE_BYTES)
            return fail(error, LINE_LIMIT_MESSAGE);
        if (!rest.data && !at_end) {
            memmove(bytes->data, line.data, line.length);
            bytes->length = line.length;
            break;
        }
        if (!merging_add_line(merging, line, error))
            return false;
        ++*line_number;
    }
    return true;
}

static bool read_source(struct merging *merging, struct source *source, struct buffer *bytes,
                        struct error *error)
{
    struct stream stream;
    uint64_t line_number = 1;
    bool ok = stream_open(&stream, source, false, error);
    bytes->length = 0;
    for (size_t got = BLOCK_BYTES; ok && got == BLOCK_BYTES;) {
        ok = stream_read(&stream, buffer_room(bytes, BLOCK_BYTES), BLOCK_BYTES, &got, error);
        if (!ok)
            break;
        bytes->length += got;
        ok = add_lines(merging, bytes, got < BLOCK_BYTES, &line_number, error);
        if (!ok)
            error_prepend(error, "%s:%" PRIu64 ": ", source->name, line_number);
    }
    stream_close(&stream);
    return ok;
}

bool merging_read(struct merging *merging, const char *const *operands, size_t count,
                  struct error *error)
{
    struct sources sources = {0};
    struct buffer bytes = {0};
    bool ok = sources_list(&sources, operands, count, error);
    for (size_t i = 0; ok && i < sources.count; i++) {
        /* Even an empty input has a summary, so this is all that a failed command left. */
        size_t known = merging->roll.count;
        ok = read_source(merging, &sources.list[i], &bytes, error) &&
             (merging->roll.count > known || sources.list[i].from_spark ||
              fail(error, "%s: there is no summary; did the command that makes it fail?",
                   sources.list[i].name));
    }
    buffer_free(&bytes);
    sources_free(&sources);
    return ok;
}

bool merging_finish(struct merging *merging, struct error *error)
{
    if (!merging->origin_count)
        return fail(error, "there is no summary");
    return roll_call(&merging->roll, error) &&
           ((merging->rows == merging->evaluation.rows && has_every_row(&merging->evaluation)) ||
            fail(error,
                 "the summaries' tables do not hold the rows that their first lines count")) &&
           check_kept_probabilities(&merging->evaluation, error);
}

void merging_free(struct merging *merging)
{
    evaluation_free(&merging->evaluation);
    precedents_free(&merging->precedents);
    roll_free(&merging->roll);
    for (size_t i = 0; i < merging->origin_count; i++) {
        free(merging->origins[i].head.places);
        buffer_free(&merging->origins[i].waiting);
    }
    free(merging->origins);
    loader_free(&merging->loader);
}
