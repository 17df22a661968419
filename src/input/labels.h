/* Numbers the distinct texts of a column, from many threads at once.
 *
 * Texts are equal after trimming and NFC. Their numbers depend on thread timing, so anything that
 * shows must be ordered by text. */
#ifndef MLEVAL_INPUT_LABELS_H
#define MLEVAL_INPUT_LABELS_H

#include "input/batch.h"

#define MISSING_LABEL UINT32_C(0x80000000)

enum label_use {
    LABELS_ARE_CLASSES, /* words such as NA are missing values; at most MAX_CLASSES */
    LABELS_ARE_GROUPS,  /* every text is a value, the empty one too; at most MAX_GROUPS */
};

struct labels;

struct labels *labels_create(enum label_use use);

/* Numbers a column into ids[0..batch->count), and rejects the batch at a bad label.
 * Under `skip_missing` a missing value is MISSING_LABEL instead. Returns whether there was one. */
bool batch_labels(struct batch *batch, size_t column, struct labels *labels, uint32_t *ids);

/* Numbers a text that comes from elsewhere, as it is. */
uint32_t labels_add(struct labels *labels, struct text text);

/* The same for `count` texts of one length, which lie end to end with PADDING after them. */
void labels_add_all(struct labels *labels, const char *texts, size_t length, size_t count,
                    uint32_t *ids);

size_t labels_count(struct labels *labels);
struct text labels_text(struct labels *labels, uint32_t id);

/* By id. Only while no thread adds any. */
const struct text *labels_texts(const struct labels *labels);

/* All ids, ordered by text: numbers by value first, then the rest by bytes. The caller frees. */
uint32_t *labels_in_order(struct labels *labels, unsigned jobs);

void labels_free(struct labels *labels);

#endif
