#include "partition/fileset.h"

#include "base/cleanup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a commit has done so far: a rename, or without `from` a new folder. */
struct step {
    char *from, *to;
};

struct journal {
    struct step *steps;
    size_t count, capacity;
};

void fileset_add(struct fileset *set, const char *path)
{
    set->new_count = dictionary_add(&set->paths, text_of(path)) + 1;
}

void fileset_retire(struct fileset *set, const char *path)
{
    dictionary_add(&set->paths, text_of(path));
}

/* Cuts off the last name in a path. False if there was only one. */
static bool go_up(char *path)
{
    char *slash = strrchr(path, '/');
    if (!slash || !path[1])
        return false;
    slash[slash == path] = '\0';
    return true;
}

bool fileset_start(struct fileset *set, const char *folder, struct error *error)
{
    char *existing = text_copy(text_of(folder));
    bool found = true;
    while (found && access(existing, F_OK) != 0 && errno == ENOENT)
        found = go_up(existing);
    struct buffer stage = {0};
    buffer_printf(&stage, "%s/.mleval-XXXXXX", found ? existing : ".");
    free(existing);

    hold_signals();
    if (mkdtemp(buffer_string(&stage))) {
        cleanup_add(set->stage = stage.data);
    } else {
        error_set(error, "cannot write in %s: %s", folder, strerror(errno));
        buffer_free(&stage);
    }
    release_signals();
    return set->stage;
}

static char *staged_path(const struct fileset *set, const char *age, size_t index)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s-%zu", set->stage, age, index);
    return buffer_string(&path);
}

static bool fail_on_path(const char *path, struct error *error)
{
    return fail(error, "cannot write %s: %s", path, strerror(errno));
}

bool fileset_open(const struct fileset *set, size_t index, struct output *output,
                  struct error *error)
{
    struct text path = set->paths.texts[index];
    char *draft = staged_path(set, "new", index);
    *output = (struct output){.path = text_copy(path)};
    output->descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    struct stat old;
    bool ok = (output->descriptor >= 0 &&
               (stat(path.data, &old) != 0 || fchmod(output->descriptor, old.st_mode & 0777) == 0 ||
                errno == EPERM)) ||
              fail_on_path(path.data, error);
    free(draft);
    if (!ok)
        output_discard(output);
    return ok;
}

static void record(struct journal *journal, const char *from, const char *to)
{
    RESERVE(journal->steps, journal->capacity, journal->count + 1);
    journal->steps[journal->count++] =
        (struct step){from ? text_copy(text_of(from)) : NULL, text_copy(text_of(to))};
}

static bool move(struct journal *journal, const char *from, const char *to)
{
    if (rename(from, to) != 0)
        return false;
    record(journal, from, to);
    return true;
}

/* A folder that cannot be made shows when the file is moved. */
static void make_folders_above(struct journal *journal, const char *path)
{
    char *folder = text_copy(text_of(path));
    if (go_up(folder) && access(folder, F_OK) != 0) {
        make_folders_above(journal, folder);
        if (mkdir(folder, 0777) == 0)
            record(journal, NULL, folder);
    }
    free(folder);
}

static bool move_old_aside(const struct fileset *set, size_t index, struct journal *journal,
                           struct error *error)
{
    const char *path = set->paths.texts[index].data;
    char *aside = staged_path(set, "old", index);
    bool ok = move(journal, path, aside) || errno == ENOENT || fail_on_path(path, error);
    free(aside);
    return ok;
}

static bool move_new_in(const struct fileset *set, size_t index, struct journal *journal,
                        struct error *error)
{
    const char *path = set->paths.texts[index].data;
    char *draft = staged_path(set, "new", index);
    make_folders_above(journal, path);
    bool ok = move(journal, draft, path) || fail_on_path(path, error);
    free(draft);
    return ok;
}

static void close_journal(struct journal *journal, bool undo)
{
    while (journal->count) {
        struct step step = journal->steps[--journal->count];
        if (undo && step.from)
            rename(step.to, step.from);
        else if (undo)
            rmdir(step.to);
        free(step.from);
        free(step.to);
    }
    free(journal->steps);
}

/* The set's own folder is never among them, as it holds the hidden one. */
static void remove_emptied_folders(const char *path)
{
    char *folder = text_copy(text_of(path));
    while (go_up(folder) && rmdir(folder) == 0)
        continue;
    free(folder);
}

bool fileset_commit(const struct fileset *set, struct error *error)
{
    struct journal journal = {0};
    bool ok = true;
    hold_signals();
    /* All the old files go first, so that nobody ever sees old and new parts side by side. */
    for (size_t i = 0; ok && i < set->paths.count; i++)
        ok = move_old_aside(set, i, &journal, error);
    for (size_t i = 0; ok && i < set->new_count; i++)
        ok = move_new_in(set, i, &journal, error);
    close_journal(&journal, !ok);
    for (size_t i = set->new_count; ok && i < set->paths.count; i++)
        remove_emptied_folders(set->paths.texts[i].data);
    release_signals();
    return ok;
}

void fileset_free(struct fileset *set)
{
    if (set->stage) {
        remove_tree(set->stage);
        cleanup_forget(set->stage);
    }
    free(set->stage);
    dictionary_free(&set->paths);
}
