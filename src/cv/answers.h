/* The column that models predict, which is kept in memory and away from them. */
#ifndef MLEVAL_CV_ANSWERS_H
#define MLEVAL_CV_ANSWERS_H

#include "input/classes.h"
#include "input/table.h"

struct answers {
    size_t column;
    struct text name;
    size_t rows;
    bool *missing; /* by row; NULL if no value is */

    /* Either numbers or classes, by row of the table. */
    double *numbers;
    uint32_t *class_of_row; /* labels, until the classes are settled */
    struct labels *labels;
    struct classes classes;
};

/* Tells numbers from classes by the values, and fails where they could be either. */
bool answers_are_numbers(const struct answers *target, struct table *table, bool *numbers,
                         struct error *error);

bool answers_read(struct answers *target, struct table *table, bool numbers, struct error *error);

/* Finds the classes of the rows that are not left out, of which there may be none. */
bool answers_settle(struct answers *target, const bool *left_out,
                    const struct class_options *options, struct error *error);

void answers_free(struct answers *target);

#endif
