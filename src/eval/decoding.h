/* Turns a batch of fields into rows of numbers, and checks them. */
#ifndef MLEVAL_EVAL_DECODING_H
#define MLEVAL_EVAL_DECODING_H

#include "eval/binding.h"

/* A zeroed one is ready, and may be used again. */
struct decoded {
    struct rows rows;        /* without those that were skipped */
    uint32_t *skipped_parts; /* the part of each of those */
    size_t skipped;
    bool *dropped; /* by the batch's row; NULL if none was skipped */

    struct batch_ids ids;
    double *room;
    size_t capacity;
};

/* On any thread. The rows are unusable if the batch is then rejected. */
void decode_batch(const struct binding *binding, struct evaluation *evaluation, struct batch *batch,
                  struct decoded *decoded);
void decoded_free(struct decoded *decoded);

#endif
