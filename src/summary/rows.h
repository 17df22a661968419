/* A run of rows, decoded into one array for each thing that is known of them. */
#ifndef MLEVAL_SUMMARY_ROWS_H
#define MLEVAL_SUMMARY_ROWS_H

#include <stddef.h>
#include <stdint.h>

enum row_vector {
    ROW_PARTS,
    ROW_ACTUAL_LABELS,
    ROW_PREDICTED_LABELS,
    ROW_PLACES,
    ROW_WEIGHTS,
    ROW_ACTUAL,
    ROW_PREDICTED,
    ROW_SCORES,
    ROW_VECTORS,
};

/* An array that does not apply is NULL. */
struct rows {
    size_t count;
    uint64_t first; /* how many rows of the input came before */
    union {
        struct {
            uint32_t *parts; /* the row's group and fold together */
            uint32_t *actual_labels, *predicted_labels;
            uint32_t *places; /* which score is the actual class's; with a lone score, 1 or 0 */
            double *weights;
            double *actual, *predicted;
            double *scores; /* `width` for each row */
        };
        void *vectors[ROW_VECTORS];
    };
    size_t width;
    uint32_t positive; /* the positive class's place; it is 1 with a lone score */
};

/* The bytes that one row takes in a vector. */
size_t rows_item_size(const struct rows *rows, enum row_vector vector);

/* Borrows `count` rows from `from` on. */
struct rows rows_slice(const struct rows *rows, size_t from, size_t count);

/* Copies the rows at some positions. Only rows whose arrays are their own may be freed. */
struct rows rows_picked(const struct rows *rows, const size_t *positions, size_t count);
void rows_free(struct rows *rows);

/* A lone score tells two places apart. */
static inline size_t place_count(size_t width)
{
    return width < 2 ? 2 : width;
}

static inline double rows_positive_score(const struct rows *rows, size_t row)
{
    return rows->width == 1 ? rows->scores[row] : rows->scores[row * rows->width + rows->positive];
}

/* The place of a row's largest score; the first, if they tie. */
static inline uint32_t rows_likeliest(const struct rows *rows, size_t row)
{
    const double *scores = rows->scores + row * rows->width;
    uint32_t best = 0;
    double largest = scores[0];
    for (uint32_t place = 1; place < rows->width; place++) {
        best = scores[place] > largest ? place : best;
        largest = scores[place] > largest ? scores[place] : largest;
    }
    return best;
}

/* Some of the parts, each once. */
struct part_list {
    const uint32_t *parts;
    size_t count;
};

#endif
