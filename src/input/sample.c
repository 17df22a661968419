#include "input/sample.h"

#include "input/number.h"

void sample_read(struct row_sample *sample, const struct dialect *dialect, struct text bytes,
                 size_t limit)
{
    for (sample->count = 0; sample->count < limit;) {
        struct record *row = &sample->rows[sample->count];
        bytes = without_mark(bytes);
        if (record_read(row, dialect, bytes) != RECORD_WHOLE)
            break;
        bytes = text_after(bytes, row->line.length);
        sample->count += record_extent(row) > 0;
    }
}

void sample_drop(struct row_sample *sample, struct text line)
{
    size_t kept = 0;
    for (size_t i = 0; i < sample->count; i++) {
        struct record row = sample->rows[i];
        if (text_equal(text_trim(row.line), text_trim(line)))
            continue;
        sample->rows[i] = sample->rows[kept];
        sample->rows[kept++] = row;
    }
    sample->count = kept;
}

size_t sample_fitting(const struct row_sample *sample, const struct record *model)
{
    size_t fitting = 0, least = record_extent(model);
    for (size_t i = 0; i < sample->count; i++)
        fitting +=
            sample->rows[i].count >= least && record_extent(&sample->rows[i]) <= model->count;
    return fitting;
}

void sample_free(struct row_sample *sample)
{
    for (size_t i = 0; i < SAMPLE_ROWS; i++)
        record_free(&sample->rows[i]);
}

bool is_numeral(struct text cell)
{
    return parse_with_either_mark(cell, true, &(double){0});
}

bool is_whole_numeral(struct text cell)
{
    for (size_t i = 0; i < cell.length; i++)
        if (!is_digit(cell.data[i]) && (i || cell.data[i] != '-' || cell.length == 1))
            return false;
    return cell.length > 0;
}

size_t count_numerals(const struct record *record)
{
    size_t numerals = 0;
    for (size_t i = 0; i < record->count; i++)
        numerals += is_numeral(record_cell(record, i));
    return numerals;
}
