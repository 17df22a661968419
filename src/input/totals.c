#include "input/totals.h"

#include "input/record.h"

#include <inttypes.h>

#define TOTALS_MESSAGE                                                                             \
    "the last row looks like totals, which would count everything twice; remove it, or move it "   \
    "up if it is data"

static const char *const words[] = {
    "total",         "totals",  "grand total", "grand totals", "subtotal", "sum",
    "sums",          "overall", "average",     "summe",        "gesamt",   "gesamtsumme",
    "totaal",        "totale",  "totalt",      "totaux",       "totales",  "total général",
    "total general", "合計",    "合计",        "总计",         "итого",
};

static size_t first_filled(const struct batch *batch, size_t row)
{
    uint32_t field = 0;
    while (field + 1 < batch->layout->dialect.named && !bare(batch_raw(batch, row, field)).length)
        field++;
    return field;
}

/* The bit of the word that the row starts with, or 0. */
static uint32_t opening_word(const struct batch *batch, size_t row)
{
    struct text cell = bare(batch_raw(batch, row, (uint32_t)first_filled(batch, row)));
    if (!cell.length || is_digit(cell.data[0]))
        return 0;
    cell.length -= cell.data[cell.length - 1] == ':';
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (lower_case(cell.data[0]) == words[i][0] && text_equal_caseless(cell, text_of(words[i])))
            return UINT32_C(1) << i;
    return 0;
}

/* Spreadsheets dress their sums in separators, currencies and percent signs. */
static bool is_amount(struct text cell)
{
    bool digits = false;
    for (size_t i = 0; i < cell.length; i++) {
        char c = lower_case(cell.data[i]);
        if (c >= 'a' && c <= 'z' && !(c == 'e' && digits))
            return false;
        digits |= is_digit(c);
    }
    return true;
}

static bool holds_only_amounts(const struct batch *batch, size_t row)
{
    size_t named = batch->layout->dialect.named;
    for (size_t field = first_filled(batch, row) + 1; field < named; field++)
        if (!is_amount(bare(batch_raw(batch, row, (uint32_t)field))))
            return false;
    return named > 1;
}

/* Only the first batch and the last are searched for the word, to keep this off the hot path. */
static void watch(struct totals *totals, const struct batch *batch, bool ends_file)
{
    size_t last = batch->count - 1;
    uint32_t word = opening_word(batch, last) & ~totals->ordinary;
    if (word && !holds_only_amounts(batch, last))
        word = 0;
    if (word || (!totals->started && !ends_file))
        for (size_t row = 0; row < last; row++)
            totals->ordinary |= opening_word(batch, row);
    totals->started = true;
    totals->line = word & ~totals->ordinary ? batch_line(batch, last) : 0;
}

void totals_check(struct totals *totals, struct batch *batch, bool ends_file)
{
    if (batch->count)
        watch(totals, batch, ends_file);
    if (!ends_file || !totals->line)
        return;
    error_set(&batch->error, "%s:%" PRIu64 ": " TOTALS_MESSAGE, batch->layout->file, totals->line);
    batch->rejected = true;
    batch->count -= batch->count > 0;
}
