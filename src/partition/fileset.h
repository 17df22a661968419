/* Files under one folder that appear all together or not at all.
 *
 * They are written in a hidden folder, which any exit removes, and then moved into place. */
#ifndef MLEVAL_PARTITION_FILESET_H
#define MLEVAL_PARTITION_FILESET_H

#include "base/dictionary.h"
#include "base/output.h"

/* A zeroed set is empty. Add all the new files before the old ones that are to go. */
struct fileset {
    struct dictionary paths;
    size_t new_count;
    char *stage;
};

void fileset_add(struct fileset *set, const char *path);

/* Has the file removed with the commit, unless a new one replaces it anyway. */
void fileset_retire(struct fileset *set, const char *path);

/* Makes the hidden folder in `folder`, or in the nearest folder above it that exists. */
bool fileset_start(struct fileset *set, const char *folder, struct error *error);

/* Opens the new file with this index. End it with output_commit, which shows nothing yet. */
bool fileset_open(const struct fileset *set, size_t index, struct output *output,
                  struct error *error);

/* After a failure, all is as it was before. */
bool fileset_commit(const struct fileset *set, struct error *error);
void fileset_free(struct fileset *set);

#endif
