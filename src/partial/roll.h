/* Which lines of which partial summaries have come. Summaries of equal content share an id, so
 * they are whole if all of an id's lines come equally often. A zeroed roll is empty. */
#ifndef MLEVAL_PARTIAL_ROLL_H
#define MLEVAL_PARTIAL_ROLL_H

#include "base/dictionary.h"
#include "partial/envelope.h"

struct roll {
    struct dictionary summaries; /* by id and number of lines */
    uint64_t *lines;             /* each as its summary's number and its own */
    size_t count, capacity;
};

/* Returns the summary's number; they count up from 0. */
uint32_t roll_note(struct roll *roll, struct address address);

/* Fails if a line is lost or doubled. */
bool roll_call(struct roll *roll, struct error *error);

void roll_free(struct roll *roll);

#endif
