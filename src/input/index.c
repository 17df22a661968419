#include "input/index.h"

#include "base/cpu.h"
#include "input/bounds.h"
#include "input/regular.h"
#include "input/scanner.h"
#include "input/totals.h"

#include <stdlib.h>

enum { MOST_PREPENDED = 4, LIKELY_ENDS = BLOCK_BYTES / 4 };

static bool stop_at(struct index *index, size_t offset)
{
    index->extent.failed = true;
    index->extent.tail = offset;
    return false;
}

static size_t row_start(const uint32_t *ends)
{
    return (uint32_t)(ends[0] + 1);
}

static bool has_blank_tail(const struct region *region, const uint32_t *ends, size_t count)
{
    for (size_t i = region->dialect->named; i < count; i++)
        if (bare(field_between(region->data, ends + i)).length)
            return false;
    return true;
}

static bool has_sound_width(const struct region *region, const uint32_t *ends, size_t count)
{
    const struct dialect *dialect = region->dialect;
    if (count <= dialect->named)
        return count >= dialect->least;
    return dialect->ragged || (dialect->loose_tail && has_blank_tail(region, ends, count));
}

static bool fail_on_width(struct index *index, const struct dialect *dialect, struct text line,
                          size_t count)
{
    if (memchr(line.data, '\0', line.length))
        return fail(&index->error, "the row holds NUL bytes; is the file damaged?");
    error_set(&index->error, "the row has %zu field%s, but the table has %zu column%s: \"%.*s\"",
              count, count == 1 ? "" : "s", dialect->named, dialect->named == 1 ? "" : "s",
              TEXT_SHOWN(line));
    if (!dialect->backslash && memmem(line.data, line.length, "\\\"", 2))
        error_append(&index->error, "; if quotes are written as \\\", give --escape backslash");
    else if (dialect->named == 1 && count == 2 && dialect->separator == ',')
        error_append(&index->error, "; quote a value with a comma, or give --decimal-comma");
    else if (count > dialect->named)
        error_append(&index->error, "; a value that holds the separator needs quotes");
    return false;
}

/* Where `cat` has joined on another file, the one before may close with totals. */
static bool end_joined_file(struct index *index, const struct region *region)
{
    const struct indexed_rows rows = {region->data, index->ends, index->rows, index->extent.rows,
                                      region->dialect->named};
    if (!ends_in_totals(&rows))
        return true;
    error_set(&index->error, TOTALS_MESSAGE);
    return stop_at(index, row_start(index->ends + index->rows[--index->extent.rows]));
}

/* Judges the row of `count` fields that follows ends[at], and lists it if it is data. */
static bool add_row(struct index *index, const struct region *region, size_t at, size_t count)
{
    const uint32_t *ends = index->ends + at;
    const char *start = region->data + row_start(ends);
    enum row_kind kind =
        may_be_filler(region->filler, start)
            ? filler_judge(region->filler, region->dialect, region->data, ends, count)
            : ROW_IS_DATA;
    if (kind == ROW_IS_EMPTY)
        return true;
    if (kind == ROW_IS_HEAD_AGAIN)
        return end_joined_file(index, region);
    if (kind == ROW_IS_OTHER_HEADER) {
        error_set(&index->error, "the header comes again with its columns in another order; give "
                                 "the files as operands, which are matched by name");
    } else if (count > MAX_COLUMNS) {
        error_set(&index->error, COLUMN_LIMIT_MESSAGE);
    } else if (has_sound_width(region, ends, count)) {
        RESERVE(index->rows, index->row_capacity, index->extent.rows + 1);
        index->rows[index->extent.rows++] = (uint32_t)at;
        return true;
    } else {
        fail_on_width(index, region->dialect,
                      text_trim(text_between(start, region->data + ends[count])), count);
    }
    return stop_at(index, row_start(ends));
}

/* Has libcsv read the row at `from`. Returns where the next one starts, or 0 if there is none. */
static size_t add_irregular_row(struct index *index, const struct region *region, size_t from)
{
    struct record *record = &index->record;
    struct text rest = without_mark(text_between(region->data + from, region->data + region->to));
    enum record_end end = record_read(record, region->dialect, rest);
    from = (size_t)(rest.data - region->data);
    if (end != RECORD_WHOLE) {
        if (end != RECORD_UNFINISHED || region->ends_file) {
            fail_on_record(end, region->dialect, &index->error);
            stop_at(index, from + record->line.length);
        }
        return 0;
    }
    size_t at = index->end_count;
    index->end_count += record->count + 1;
    RESERVE(index->ends, index->end_capacity, index->end_count);
    index->ends[at] = (uint32_t)from - 1;
    for (size_t i = 0; i < record->count; i++)
        index->ends[at + i + 1] = index->ends[at + i] + 1 + (uint32_t)record->fields[i].length;
    return add_row(index, region, at, record->count) ? from + record->line.length : 0;
}

VECTORISED(count_in_steps, (uint32_t * numbers, size_t count, uint32_t first, uint32_t step),
           (numbers, count, first, step))
{
    for (size_t i = 0; i < count; i++, first += step)
        numbers[i] = first;
}

static bool add_regular_rows(struct index *index, const struct region *region, size_t at,
                             size_t count)
{
    const size_t width = region->dialect->width;
    const uint32_t *ends = index->ends + at;
    if (!are_regular_rows(region, ends, count))
        return false;
    for (size_t row = 0; width > region->dialect->named && row < count; row++)
        if (!has_sound_width(region, ends + row * width, width))
            return false;
    RESERVE(index->rows, index->row_capacity, index->extent.rows + count);
    count_in_steps(index->rows + index->extent.rows, count, (uint32_t)at, (uint32_t)width);
    index->extent.rows += count;
    return true;
}

/* The byte-order mark of a file joined on by `cat` hides a quote from the scanner, so such a row
 * is left for libcsv. Returns the last end that was dealt with. */
static size_t add_rows_one_by_one(struct index *index, const struct region *region, size_t at,
                                  size_t last)
{
    while (at < last && !starts_with_mark(region->data + row_start(index->ends + at))) {
        size_t count = 1;
        while (region->data[index->ends[at + count]] == region->dialect->separator)
            count++;
        if (!add_row(index, region, at, count))
            break;
        at += count;
    }
    return at;
}

/* Adds rows from `tail` for as far as one scan goes. Returns whether to go on. */
static bool add_scanned_rows(struct index *index, const struct region *region, size_t *room)
{
    const char *data = region->data;
    size_t at = index->end_count, from = index->extent.tail;
    RESERVE(index->ends, index->end_capacity, at + 1 + *room);
    index->ends[at] = (uint32_t)from - 1;
    struct boundaries found = scan_boundaries(best_scanner(), region->dialect, data, from,
                                              region->to, index->ends + at + 1, *room);
    size_t last = at + found.count;
    while (last > at && data[index->ends[last]] == region->dialect->separator)
        last--;
    bool regular = last - at == found.row_ends * region->dialect->width &&
                   add_regular_rows(index, region, at, found.row_ends);
    size_t done = regular ? last : add_rows_one_by_one(index, region, at, last);
    if (index->extent.failed)
        return false;

    from = index->extent.tail = row_start(index->ends + done);
    index->end_count = done + 1;
    index->extent.lines +=
        found.lines - count_lines(text_between(data + from, data + found.reached));
    if (done < last || found.irregular || at + found.count - last >= MAX_COLUMNS ||
        (region->ends_file && found.reached == region->to && from < region->to)) {
        size_t next = add_irregular_row(index, region, from);
        if (!next)
            return false;
        index->extent.lines += count_lines(text_between(data + from, data + next));
        index->extent.tail = next;
        /* What follows a mark was scanned in vain, so take shorter steps. */
        if (done < last)
            *room = done - at + 2 * SCANNER_SLACK;
        return true;
    }
    *room *= 2;
    return found.reached < region->to;
}

static void add_rows(struct index *index, const struct region *region)
{
    size_t room = MINIMUM(region->to - region->from, LIKELY_ENDS) + SCANNER_SLACK;
    index->extent.tail = region->from;
    while (index->extent.tail < region->to && add_scanned_rows(index, region, &room))
        continue;
}

void index_build(struct index *index, const struct region *region)
{
    index->end_count = 0;
    index->extent = (struct index_extent){0};
    add_rows(index, region);
}

bool index_prepend(struct index *index, const struct region *region)
{
    const struct index_extent before = index->extent;
    if (before.failed)
        return false;
    add_rows(index, region);
    size_t added = index->extent.rows - before.rows;
    if (index->extent.failed || index->extent.tail != region->to || added > MOST_PREPENDED)
        return false;
    if (added) {
        uint32_t first[MOST_PREPENDED];
        memcpy(first, index->rows + before.rows, added * sizeof *first);
        memmove(index->rows + added, index->rows, before.rows * sizeof *first);
        memcpy(index->rows, first, added * sizeof *first);
    }
    index->extent.tail = before.tail;
    return true;
}

void index_free(struct index *index)
{
    free(index->ends);
    free(index->rows);
    record_free(&index->record);
}
