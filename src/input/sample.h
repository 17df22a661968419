/* The first rows of a table, from which its shape is judged. */
#ifndef MLEVAL_INPUT_SAMPLE_H
#define MLEVAL_INPUT_SAMPLE_H

#include "input/record.h"

enum { SAMPLE_ROWS = 48 };

/* A zeroed sample is ready for use. */
struct row_sample {
    struct record rows[SAMPLE_ROWS];
    size_t count;
};

/* Takes up to `limit` rows that are not blank, and stops at one that cannot be read. */
void sample_read(struct row_sample *sample, const struct dialect *dialect, struct text bytes,
                 size_t limit);

/* Leaves out the rows that spell `line` again. */
void sample_drop(struct row_sample *sample, struct text line);

/* The rows that have as many fields as `model`, give or take blank ones at the end. */
size_t sample_fitting(const struct row_sample *sample, const struct record *model);

void sample_free(struct row_sample *sample);

/* With either decimal mark. */
bool is_numeral(struct text cell);
bool is_whole_numeral(struct text cell);
size_t count_numerals(const struct record *record);

#endif
