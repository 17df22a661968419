#include "input/order.h"

#include "base/memory.h"
#include "base/sort.h"
#include "input/number.h"

#include <stdlib.h>

enum { KEY_BYTES = 7 };

struct sorting {
    const struct text *texts;
    unsigned jobs;
};

/* The next bytes, and then how many are left, which is over KEY_BYTES if the text goes on. */
static uint64_t key_of_bytes(struct text text)
{
    uint64_t bytes = 0;
    if (text.length)
        memcpy(&bytes, text.data, MINIMUM(text.length, KEY_BYTES));
    return __builtin_bswap64(bytes) | MINIMUM(text.length, KEY_BYTES + 1);
}

static size_t run_length(const struct keyed *items, size_t count)
{
    size_t length = 1;
    while (length < count && items[length].key == items[0].key)
        length++;
    return length;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded by the longest label
static void sort_by_bytes(const struct sorting *sorting, struct keyed *items, size_t count,
                          size_t skipped)
{
    for (size_t i = 0; i < count; i++)
        items[i].key = key_of_bytes(text_after(sorting->texts[items[i].index], skipped));
    sort_keyed(items, count, sorting->jobs);
    for (size_t at = 0, length; at < count; at += length) {
        length = run_length(items + at, count - at);
        if (length > 1 && (items[at].key & 0xff) > KEY_BYTES)
            sort_by_bytes(sorting, items + at, length, skipped + KEY_BYTES);
    }
}

/* Long ids can round to one double. They then have equal lengths, so their bytes tell. */
static void sort_numbers(const struct sorting *sorting, struct keyed *items, size_t count)
{
    sort_keyed(items, count, sorting->jobs);
    for (size_t at = 0, length; at < count; at += length) {
        length = run_length(items + at, count - at);
        if (length == 1)
            continue;
        bool negative = number_of_key(items[at].key) < 0;
        sort_by_bytes(sorting, items + at, length, 0);
        for (size_t i = at, j = at + length - 1; negative && i < j; i++, j--) {
            struct keyed item = items[i];
            items[i] = items[j];
            items[j] = item;
        }
    }
}

uint32_t *order_of_texts(const struct text *texts, size_t count, unsigned jobs)
{
    struct sorting sorting = {texts, jobs};
    struct keyed *items = allocate(count, sizeof *items);
    size_t numbers = 0, others = count;
    for (size_t i = 0; i < count; i++) {
        double number;
        if (parse_number(texts[i], '.', &number))
            items[numbers++] = (struct keyed){key_of_number(number), {i}};
        else
            items[--others] = (struct keyed){.index = i};
    }
    sort_numbers(&sorting, items, numbers);
    sort_by_bytes(&sorting, items + others, count - others, 0);
    uint32_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)items[i].index;
    free(items);
    return order;
}
