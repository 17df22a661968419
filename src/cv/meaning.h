/* Which of the columns that a model printed hold its predictions. */
#ifndef MLEVAL_CV_MEANING_H
#define MLEVAL_CV_MEANING_H

#include "cv/guesses.h"

struct meaning {
    enum guess_form form;
    size_t count;
    size_t *columns;
    uint32_t *classes; /* of the columns, for GUESSED_CLASS_SCORES */
};

/* `header` is empty if the model printed none. Free the meaning even after a failure. */
bool meaning_find(struct meaning *meaning, const struct problem *problem, struct text header,
                  struct table *table, struct error *error);

void meaning_free(struct meaning *meaning);

#endif
