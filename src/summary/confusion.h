/* A sparse confusion matrix, and what each class sees of it. */
#ifndef MLEVAL_SUMMARY_CONFUSION_H
#define MLEVAL_SUMMARY_CONFUSION_H

#include "summary/parameters.h"

#include <stdbool.h>
#include <stdint.h>

struct cell {
    uint32_t actual, predicted;
    double weight; /* without weights, the number of rows */
};

/* What else is known of a cell's weights. */
struct cell_spread {
    double rows, squares;
};

/* One class against the rest. */
struct class_counts {
    double tp, fp, fn, tn;
    const struct parameters *parameters;
};

/* The weight of the rows that truly belong to the class. */
static inline double support_of(const struct class_counts *counts)
{
    return counts->tp + counts->fn;
}

struct confusion {
    /* Cells that have rows, by actual and then predicted class. They name a class by its place in
     * `classes`, which holds the ones that count here, in order. */
    struct cell *cells;
    struct cell_spread *spreads; /* beside the cells; NULL without weights */
    size_t cell_count;
    uint32_t *classes;
    struct class_counts *counts;
    size_t class_count;

    double total, correct, wrong;
    const struct parameters *parameters;
};

/* Completes a confusion that has its cells, spreads and parameters. The cells name classes by
 * their own numbers so far. The classes that count are those that occur, and all below `listed`. */
void confusion_build(struct confusion *confusion, size_t listed);

/* Works out the totals and counts again, after a change to the cells' weights. */
void confusion_recount(struct confusion *confusion);

/* A class that does not occur has only true negatives. */
struct class_counts confusion_class(const struct confusion *confusion, uint32_t class);

void confusion_free(struct confusion *confusion);

#endif
