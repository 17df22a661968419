#include "input/regular.h"

#include "base/cpu.h"
#include "input/batch.h"

enum { ALARMS_PER_SCREEN = 16 };

/* Ways to screen rows for filler, from the quickest to the one with the fewest false alarms. */
enum screen { SCREEN_UNQUOTED, SCREEN_QUOTED, SCREEN_BY_LENGTH };

/* The first of the rows from `row` on that may be filler or does not start where it should. */
ALWAYS_INLINE size_t next_suspect_by(enum screen screen, const struct region *region,
                                     const uint32_t *ends, size_t row, size_t count)
{
    const struct filler *filler = region->filler;
    const size_t width = region->dialect->width;
    const char separator = region->dialect->separator, *data = region->data;
#pragma GCC unroll 4
    for (ends += row * width; row < count; row++, ends += width) {
        const char *end = data + *ends;
        bool suspect = screen == SCREEN_UNQUOTED ? may_be_filler_or_quoted(filler, end + 1)
                       : screen == SCREEN_QUOTED
                           ? may_be_filler(filler, end + 1)
                           : may_open_filler(filler, field_between(data, ends));
        if (UNLIKELY(*end == separator) || UNLIKELY(suspect))
            break;
    }
    return row;
}

static size_t next_suspect(size_t alarms, const struct region *region, const uint32_t *ends,
                           size_t row, size_t count)
{
    if (alarms < ALARMS_PER_SCREEN)
        return next_suspect_by(SCREEN_UNQUOTED, region, ends, row, count);
    if (alarms < 2 * ALARMS_PER_SCREEN + row / ALARMS_PER_SCREEN)
        return next_suspect_by(SCREEN_QUOTED, region, ends, row, count);
    return next_suspect_by(SCREEN_BY_LENGTH, region, ends, row, count);
}

static bool is_plain_data(const struct region *region, const uint32_t *ends)
{
    const char *row = field_between(region->data, ends).data;
    return !may_be_filler(region->filler, row) ||
           (!starts_with_mark(row) && filler_judge(region->filler, region->dialect, region->data,
                                                   ends, region->dialect->width) == ROW_IS_DATA);
}

bool are_regular_rows(const struct region *region, const uint32_t *ends, size_t count)
{
    const size_t width = region->dialect->width;
    for (size_t row = 0, alarms = 0; row < count; alarms++) {
        const uint32_t *before = ends + row * width;
        if ((row && region->data[*before] == region->dialect->separator) ||
            !is_plain_data(region, before))
            return false;
        row = next_suspect(alarms, region, ends, row + 1, count);
    }
    return true;
}
