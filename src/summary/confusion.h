/* A sparse confusion matrix, and what each class sees of it. */
#ifndef MLEVAL_SUMMARY_CONFUSION_H
#define MLEVAL_SUMMARY_CONFUSION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct parameters;

/* Without weights, `weight` and `squares` equal `rows`. */
struct cell {
    uint32_t actual, predicted;
    uint64_t rows;
    double weight, squares;
};

/* One class against the rest. */
struct class_counts {
    double tp, fp, fn, tn;
    const struct parameters *parameters;
};

struct confusion {
    /* Cells that have rows, by actual and then predicted class. They name a class by its place in
     * `classes`, which holds the ones that count here, in order. */
    struct cell *cells;
    size_t cell_count;
    uint32_t *classes;
    struct class_counts *counts;
    size_t class_count;

    uint64_t rows;
    double total, correct, wrong;
    const struct parameters *parameters;
};

/* Takes over `cells`, which are distinct, in order, and name classes by their own numbers.
 * The classes that count are those that occur, and all below `listed`. */
void confusion_build(struct confusion *confusion, struct cell *cells, size_t count, size_t listed,
                     const struct parameters *parameters);

/* Works out the totals and counts again, after a change to the cells' weights. */
void confusion_recount(struct confusion *confusion);

/* A class that does not occur has only true negatives. */
struct class_counts confusion_class(const struct confusion *confusion, uint32_t class);

void confusion_free(struct confusion *confusion);

#endif
