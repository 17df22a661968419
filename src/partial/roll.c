#include "partial/roll.h"

#include "base/sort.h"

#include <inttypes.h>
#include <stdlib.h>

uint32_t roll_note(struct roll *roll, struct address address)
{
    struct address summary = {address.id, 0, address.lines};
    uint32_t number =
        dictionary_add(&roll->summaries, (struct text){(const char *)&summary, sizeof summary});
    RESERVE(roll->lines, roll->capacity, roll->count + 1);
    roll->lines[roll->count++] = (uint64_t)number << 32 | address.line;
    return number;
}

static size_t take_copies(const struct roll *roll, size_t *at, uint64_t summary, uint64_t line)
{
    size_t first = *at;
    while (*at < roll->count && roll->lines[*at] == (summary << 32 | line))
        ++*at;
    return *at - first;
}

bool roll_call(struct roll *roll, struct error *error)
{
    sort_keys(roll->lines, roll->count, 1);
    for (size_t summary = 0, at = 0; summary < roll->summaries.count; summary++) {
        struct address address;
        memcpy(&address, roll->summaries.texts[summary].data, sizeof address);
        size_t heads = 0;
        for (uint64_t line = 1; line <= address.lines; line++) {
            size_t copies = take_copies(roll, &at, summary, line);
            heads = line == 1 ? copies : heads;
            if (!copies)
                return fail(error,
                            "the summary %016" PRIx64 " is incomplete: line %" PRIu64
                            " of its %" PRIu32 " is missing",
                            address.id, line, address.lines);
            if (copies != heads)
                return fail(error,
                            "a line of the summary %016" PRIx64 " is lost or doubled: there are "
                            "%zu of its line 1, but %zu of its line %" PRIu64,
                            address.id, heads, copies, line);
        }
    }
    return true;
}

void roll_free(struct roll *roll)
{
    dictionary_free(&roll->summaries);
    free(roll->lines);
}
