/* Files that are not text tables, and how to make one of each. */
#ifndef MLEVAL_INPUT_FOREIGN_H
#define MLEVAL_INPUT_FOREIGN_H

#include "base/error.h"
#include "base/text.h"

/* Fails if the first bytes of a file belong to another format. */
bool expect_text_table(struct text first_bytes, struct error *error);

#endif
