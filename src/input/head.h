/* What the first lines of a file say about the rest. */
#ifndef MLEVAL_INPUT_HEAD_H
#define MLEVAL_INPUT_HEAD_H

#include "input/filler.h"
#include "input/names.h"
#include "input/sources.h"

struct head {
    struct dialect dialect;
    struct filler filler;
    struct names names;  /* none if the file holds nothing */
    struct buffer above; /* every byte before the first row */
    struct text header;  /* within `above` */
    size_t row_bytes;    /* of a typical row, or 0 */
};

/* `bytes` start a file and are padded as a region is. Free the head even after a failure. */
bool head_read(struct head *head, struct text bytes, bool ends_file, const struct source *source,
               const struct input_options *options, struct error *error);

/* Whether another file starts so much the same that the head serves for it too. */
bool head_suits(const struct head *head, struct text bytes, struct record *scratch);

void head_free(struct head *head);

#endif
