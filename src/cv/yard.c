#include "cv/yard.h"

#include "base/cleanup.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static char *path_of(const char *folder, const char *name, const char *extension)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s%s", folder, name, extension);
    return path.data;
}

static bool fail_to_make(const char *what, struct error *error)
{
    return fail(error, "cannot make a %s in %s: %s; set TMPDIR to another folder", what,
                temporary_folder(), strerror(errno));
}

static bool make_folder(char **path, const char *parent, const char *name, struct error *error)
{
    *path = path_of(parent, name, "-XXXXXX");
    if (mkdtemp(*path))
        return true;
    fail_to_make("folder", error);
    free(*path);
    *path = NULL;
    return false;
}

bool yard_open(struct yard *yard, struct error *error)
{
    /* A model may change its working directory. */
    char *parent = realpath(temporary_folder(), NULL);
    if (!parent)
        return fail_to_make("folder", error);
    hold_signals();
    bool ok = make_folder(&yard->path, parent, "mleval-cv", error);
    if (ok)
        cleanup_add(yard->path);
    release_signals();
    if (ok)
        chmod(yard->path, S_IWUSR | S_IXUSR);
    free(parent);
    return ok;
}

static bool list_rows(struct fold_files *files, const struct yard *yard, size_t fold,
                      enum fold_side side, struct error *error)
{
    const struct folds *folds = &yard->problem->folds;
    files->rows[side] = folds_rows(folds, fold, side);
    if (yard->shuffles_test && files->rows[side].count > 1)
        return (files->orders[side] = folds_shuffled_order(folds, fold, side, error)) != NULL;
    return true;
}

bool fold_files_write(struct fold_files *files, const struct yard *yard, size_t fold,
                      struct error *error)
{
    static const char *const names[] = {"train", "test", "train-as-test"};
    if (!make_folder(&files->folder, yard->path, "fold", error))
        return false;
    size_t count = yard->tests_training ? FOLD_FILE_KINDS : TRAINING_TEST_FILE;
    struct fold_file list[FOLD_FILE_KINDS];
    for (size_t kind = 0; kind < count; kind++) {
        bool trains = kind == TRAINING_FILE;
        files->paths[kind] = path_of(files->folder, names[kind], "");
        list[kind] =
            (struct fold_file){files->paths[kind], kind == TEST_FILE ? TEST_SIDE : TRAIN_SIDE,
                               trains ? NO_COLUMN : yard->problem->target.column,
                               trains ? yard->shuffles_training : yard->shuffles_test};
    }
    if (!folds_write(&yard->problem->folds, fold, list, count, error))
        return false;
    for (size_t kind = 0; kind < count; kind++) {
        /* With a time in the past, any write shows. */
        static const struct timespec long_ago[2] = {{.tv_sec = 1e9}, {.tv_sec = 1e9}};
        chmod(files->paths[kind], S_IRUSR);
        utimensat(AT_FDCWD, files->paths[kind], long_ago, 0);
        stat(files->paths[kind], &files->written[kind]);
    }
    return list_rows(files, yard, fold, TEST_SIDE, error) &&
           (!yard->tests_training || list_rows(files, yard, fold, TRAIN_SIDE, error));
}

bool fold_files_are_intact(const struct fold_files *files)
{
    struct stat status;
    for (size_t kind = 0; kind < FOLD_FILE_KINDS && files->paths[kind]; kind++)
        if (stat(files->paths[kind], &status) != 0 ||
            status.st_mtime != files->written[kind].st_mtime)
            return false;
    return true;
}

bool run_paths_make(struct run_paths *paths, const struct yard *yard,
                    const struct fold_files *files, enum fold_side side, struct error *error)
{
    char separator = table_layout(yard->problem->table)->dialect.separator;
    const char *extension = separator == '\t' ? ".tsv" : separator == ' ' ? ".txt" : ".csv";
    if (!make_folder(&paths->folder, yard->path, "run", error))
        return false;
    paths->train = path_of(paths->folder, "train", extension);
    paths->test = path_of(paths->folder, "test", extension);
    paths->scratch = path_of(paths->folder, "tmp", "");
    paths->spare = path_of(files->folder, strrchr(paths->folder, '/') + 1, ".out");
    if (mkdir(paths->scratch, S_IRWXU) != 0)
        return fail_to_make("folder", error);
    const char *test = files->paths[side == TEST_SIDE ? TEST_FILE : TRAINING_TEST_FILE];
    return (link(files->paths[TRAINING_FILE], paths->train) == 0 && link(test, paths->test) == 0) ||
           fail_to_make("link", error);
}

static void remove_and_free(char *path)
{
    if (path)
        remove_tree(path);
    free(path);
}

void run_paths_remove(struct run_paths *paths)
{
    remove_and_free(paths->folder);
    remove_and_free(paths->spare);
    free(paths->train);
    free(paths->test);
    free(paths->scratch);
}

void fold_files_remove(struct fold_files *files)
{
    remove_and_free(files->folder);
    for (size_t kind = 0; kind < FOLD_FILE_KINDS; kind++)
        free(files->paths[kind]);
    for (size_t side = 0; side < SIDES; side++) {
        free(files->rows[side].rows);
        free(files->orders[side]);
    }
}

void yard_close(struct yard *yard)
{
    if (yard->path && remove_tree(yard->path))
        cleanup_forget(yard->path);
    free(yard->path);
}
