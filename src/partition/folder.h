/* The files that -o writes: [repeat-R/][fold-I/]train.csv and so on. */
#ifndef MLEVAL_PARTITION_FOLDER_H
#define MLEVAL_PARTITION_FOLDER_H

#include "partition/plan.h"

struct folder_options {
    const char *path;
    bool force, shuffle;
};

/* Whether copying will take more than one pass. */
bool folder_needs_passes(const struct scheme *scheme);

/* Fails if files of an earlier run are in the way. It needs no plan, so it can fail early. */
bool folder_check(const struct folder_options *folder, const struct table *table,
                  const struct scheme *scheme, struct error *error);

/* Writes all the files or none. They replace an earlier run's as a whole. */
bool folder_write(const struct folder_options *folder, struct plan *plan, struct error *error);

/* The name of the source that is this file, or NULL. */
const char *source_that_is(const struct table *table, const struct stat *file);

#endif
