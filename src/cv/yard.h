/* The temporary files of a race. Each fold's are written once, and each run gets links to them in
 * a folder of its own. Folders have random names within one that cannot be listed, because one
 * fold's training file holds another's answers. */
#ifndef MLEVAL_CV_YARD_H
#define MLEVAL_CV_YARD_H

#include "cv/problem.h"

#include <sys/stat.h>

enum fold_file_kind { TRAINING_FILE, TEST_FILE, TRAINING_TEST_FILE, FOLD_FILE_KINDS };

struct yard {
    const struct problem *problem;
    bool tests_training; /* the training rows are also asked about */
    bool shuffles_test, shuffles_training;
    char *path;
};

/* A zeroed one is not yet written. */
struct fold_files {
    char *folder;
    char *paths[FOLD_FILE_KINDS];
    struct stat written[FOLD_FILE_KINDS];
    struct row_list rows[SIDES];
    uint32_t *orders[SIDES]; /* as for a printout */
};

/* One run's paths. */
struct run_paths {
    char *folder, *train, *test, *scratch;
    char *spare; /* outside the folder */
};

/* Each of these three is to be closed or removed even after a failure. */
bool yard_open(struct yard *yard, struct error *error);
bool fold_files_write(struct fold_files *files, const struct yard *yard, size_t fold,
                      struct error *error);
bool run_paths_make(struct run_paths *paths, const struct yard *yard,
                    const struct fold_files *files, enum fold_side side, struct error *error);

/* They are read-only, but that does not stop root. */
bool fold_files_are_intact(const struct fold_files *files);

void run_paths_remove(struct run_paths *paths);
void fold_files_remove(struct fold_files *files);
void yard_close(struct yard *yard);

#endif
