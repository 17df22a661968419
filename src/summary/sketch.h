/* What --approx keeps in place of every score or error: some histograms for each part. */
#ifndef MLEVAL_SUMMARY_SKETCH_H
#define MLEVAL_SUMMARY_SKETCH_H

#include "summary/histogram.h"
#include "summary/rows.h"

enum { USUAL_BINS = 1 << 17, FEWEST_BINS = 16, MOST_SKETCH_BINS = 1 << 26 };

/* Zeroed, it is not in use. */
struct sketch {
    uint32_t limit; /* of each histogram */
    size_t layers;  /* one for each place; or just one, of the positive scores or of the errors */
    struct histogram *histograms;
    size_t count, capacity;
};

/* The layers share the bins, down to a floor. */
struct sketch sketch_create(size_t bins, size_t layers);

/* Rows with scores add those, and others their absolute errors. In file order. */
void sketch_add_rows(struct sketch *sketch, const struct rows *rows);

/* Made on first use. */
struct histogram *sketch_histogram(struct sketch *sketch, uint32_t part, size_t layer);

void sketch_settle(struct sketch *sketch, size_t part_count);

/* One layer of some parts of a settled sketch. The caller frees the bins. */
struct histogram sketch_pool(const struct sketch *sketch, struct part_list parts, size_t layer);

void sketch_free(struct sketch *sketch);

#endif
