#include "input/totals.h"

#include "input/record.h"

#include <inttypes.h>

static const char *const words[] = {
    "total",         "totals",        "grand total", "grand totals", "subtotal", "sum",
    "sums",          "overall",       "average",     "mean",         "summe",    "gesamt",
    "gesamtsumme",   "totaal",        "totale",      "totalt",       "totaux",   "totales",
    "total général", "total general", "合計",        "合计",         "总计",     "итого",
};

static struct text cell_at(const struct indexed_rows *rows, size_t row, size_t field)
{
    return bare(field_between(rows->data, rows->ends + rows->rows[row] + field));
}

static size_t first_filled(const struct indexed_rows *rows, size_t row)
{
    size_t field = 0;
    while (field + 1 < rows->columns && !cell_at(rows, row, field).length)
        field++;
    return field;
}

/* The bit of the word that the row starts with, or 0. */
static uint32_t opening_word(const struct indexed_rows *rows, size_t row)
{
    struct text cell = cell_at(rows, row, first_filled(rows, row));
    if (!cell.length || is_digit(cell.data[0]))
        return 0;
    const char *remark = memchr(cell.data + 1, '(', cell.length - 1);
    if (remark)
        cell = text_trim(text_between(cell.data, remark));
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
            return text_is_one_of(cell, "na,n/a,nan,null");
        digits |= is_digit(c);
    }
    return true;
}

static bool holds_only_amounts(const struct indexed_rows *rows, size_t row)
{
    size_t named = rows->columns;
    for (size_t field = first_filled(rows, row) + 1; field < named; field++)
        if (!is_amount(cell_at(rows, row, field)))
            return false;
    return named > 1;
}

bool ends_in_totals(const struct indexed_rows *rows)
{
    uint32_t word = rows->count ? opening_word(rows, rows->count - 1) : 0;
    if (!word || !holds_only_amounts(rows, rows->count - 1))
        return false;
    for (size_t row = rows->count - 1; row--;)
        if (opening_word(rows, row) == word)
            return false;
    return true;
}

/* Only the first batch and the last are searched for the word, to keep this off the hot path. */
static void watch(struct totals_watch *totals, const struct batch *batch, bool ends_file)
{
    const struct indexed_rows rows = {batch->data, batch->ends, batch->rows, batch->count,
                                      batch->layout->dialect.named};
    size_t last = rows.count - 1;
    bool suspect = ends_in_totals(&rows) && !(opening_word(&rows, last) & totals->ordinary);
    totals->line = suspect ? batch_line(batch, last) : 0;
    for (size_t row = 0; !totals->started && !ends_file && row < last; row++)
        totals->ordinary |= opening_word(&rows, row);
    totals->started = true;
}

void totals_check(struct totals_watch *totals, struct batch *batch, bool ends_file)
{
    if (batch->count)
        watch(totals, batch, ends_file);
    if (!ends_file || !totals->line)
        return;
    error_set(&batch->error, "%s:%" PRIu64 ": " TOTALS_MESSAGE, batch->layout->file, totals->line);
    batch->rejected = true;
    batch->count -= batch->count > 0;
}
