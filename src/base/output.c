#include "base/output.h"

#include "base/cleanup.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DRAIN_BYTES = 64 * 1024, MOST_LINKS = 40 };

static struct text folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return text_between(path, slash ? slash + 1 : path);
}

/* Such a path stands for a file that is already open, as /dev/stdout does. */
static bool names_descriptor(const char *path)
{
    return text_starts_with(text_of(path), "/proc/") || text_starts_with(text_of(path), "/dev/fd/");
}

/* The file that a path leads to, which need not exist. The caller frees it. */
static char *follow_links(const char *path)
{
    struct buffer target = {0};
    buffer_add_string(&target, path);
    for (int links = 0; links < MOST_LINKS && !names_descriptor(buffer_string(&target)); links++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target.data, link, sizeof link);
        if (length <= 0)
            break;
        target.length = link[0] == '/' ? 0 : folder_of(target.data).length;
        buffer_add(&target, (struct text){link, (size_t)length});
    }
    return buffer_string(&target);
}

/* The draft is hidden, so that nothing that watches the folder takes it for a finished file. */
static bool open_draft(struct output *output)
{
    static atomic_uint serial;
    struct buffer name = {0};
    hold_signals();
    do {
        name.length = 0;
        buffer_add(&name, folder_of(output->target));
        buffer_printf(&name, ".mleval-%ld-%u", (long)getpid(), atomic_fetch_add(&serial, 1));
        output->descriptor = open(name.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (output->descriptor < 0 && errno == EEXIST);
    int cause = errno;
    if (output->descriptor >= 0)
        cleanup_add(output->draft = name.data);
    else
        buffer_free(&name);
    release_signals();
    errno = cause;
    return output->descriptor >= 0;
}

static bool copy_permissions(int descriptor, const struct stat *old)
{
    /* Only root can give a file away, and some file systems have no modes at all. */
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & 0777;
    if (!same_group)
        mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3;
    return fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

/* False with errno set. */
static bool open_file(struct output *output)
{
    struct stat old;
    if (stat(output->path, &old) != 0)
        return errno == ENOENT && *output->path && open_draft(output);
    if (S_ISREG(old.st_mode) && !names_descriptor(output->target))
        return access(output->path, W_OK) == 0 && open_draft(output) &&
               copy_permissions(output->descriptor, &old);
    output->descriptor = open(output->path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    return output->descriptor >= 0;
}

static bool give_up(struct output *output, struct error *error)
{
    error_set(error, "cannot write %s: %s", output->path ? output->path : "standard output",
              strerror(output->failure));
    output_discard(output);
    return false;
}

bool output_open(struct output *output, const char *path, struct error *error)
{
    *output = (struct output){.descriptor = STDOUT_FILENO};
    if (!path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout"))
        return true;
    output->descriptor = -1;
    output->path = text_copy(text_of(path));
    output->target = follow_links(path);
    if (open_file(output))
        return true;
    output->failure = errno;
    return give_up(output, error);
}

bool output_check(const char *path, struct error *error)
{
    /* A pipe's reader would take the trial for the whole output. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return true;
    struct output output;
    bool opened = output_open(&output, path, error);
    output_discard(&output);
    return opened;
}

static void note_outcome(struct output *output, bool succeeded)
{
    if (!succeeded && !output->failure)
        output->failure = errno;
}

static void write_now(struct output *output, struct text bytes)
{
    if (!output->failure)
        note_outcome(output, write_fully(output->descriptor, bytes));
}

static void flush(struct output *output)
{
    write_now(output, buffer_text(&output->pending));
    output->pending.length = 0;
}

void output_drain(struct output *output)
{
    if (output->pending.length >= DRAIN_BYTES)
        flush(output);
}

void output_write(struct output *output, struct text bytes)
{
    if (bytes.length < DRAIN_BYTES) {
        buffer_add(&output->pending, bytes);
        output_drain(output);
    } else {
        flush(output);
        write_now(output, bytes);
    }
}

/* Network file systems report a full disk only on closing. Standard output stays open. */
static void close_checked(struct output *output)
{
    int descriptor = output->path ? output->descriptor : dup(output->descriptor);
    note_outcome(output, descriptor >= 0 && close(descriptor) == 0);
    output->descriptor = -1;
}

bool output_commit(struct output *output, struct error *error)
{
    flush(output);
    close_checked(output);
    if (output->draft && !output->failure)
        note_outcome(output, rename(output->draft, output->target) == 0);
    if (output->failure)
        return give_up(output, error);
    output_discard(output);
    return true;
}

void output_discard(struct output *output)
{
    if (output->path && output->descriptor >= 0)
        close(output->descriptor);
    if (output->draft) {
        unlink(output->draft);
        cleanup_forget(output->draft);
    }
    free(output->path);
    free(output->target);
    free(output->draft);
    buffer_free(&output->pending);
    *output = (struct output){.descriptor = -1};
}

bool outputs_end(struct output *outputs, size_t count, bool ok, struct error *error)
{
    for (size_t i = 0; i < count; i++)
        if (ok)
            ok = output_commit(&outputs[i], error);
        else
            output_discard(&outputs[i]);
    return ok;
}
