#include "base/cleanup.h"

#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DYING = -1, MOST_PASSES = 8, MOST_DEPTH = 256 };

struct mark {
    struct mark *next;
    char path[];
};

/* Changed only under the lock while signals are held, so the handler can do without the lock. */
static struct mark *marks;
static void (*stop_children)(void);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static atomic_int holds; /* or DYING */
static atomic_int waiting_signal;
static pid_t owner;

static bool remove_at(int parent, const char *name, int depth);

/* Reads the folder with getdents64, because opendir allocates. */
static void empty_folder(int parent, const char *name, int depth)
{
    fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return;
    _Alignas(struct dirent64) char entries[1024];
    for (ssize_t size; (size = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, ".."))
                remove_at(folder, entry->d_name, depth + 1);
            at += entry->d_reclen;
        }
    }
    close(folder);
}

static bool remove_at(int parent, const char *name, int depth)
{
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT)
        return true;
    if (depth < MOST_DEPTH)
        empty_folder(parent, name, depth);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool remove_tree(const char *path)
{
    /* Another thread, or a child that is being killed, may still be adding files. */
    for (int pass = 0; pass < MOST_PASSES; pass++)
        if (remove_at(AT_FDCWD, path, 0))
            return true;
    return false;
}

static void remove_marked(void)
{
    if (stop_children)
        stop_children();
    for (const struct mark *mark = marks; mark; mark = mark->next)
        remove_tree(mark->path);
}

static void on_fatal_signal(int number)
{
    /* A child has this handler too, between fork and exec. */
    if (getpid() == owner) {
        int none = 0;
        atomic_store(&waiting_signal, number);
        if (!atomic_compare_exchange_strong(&holds, &none, DYING))
            return;
        remove_marked();
    }
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    /* The first process of a container is not killed by default actions. */
    _exit(128 + number);
}

void hold_signals(void)
{
    int count = atomic_load(&holds);
    while (count == DYING || !atomic_compare_exchange_weak(&holds, &count, count + 1))
        if (count == DYING)
            pause();
}

void release_signals(void)
{
    if (atomic_fetch_sub(&holds, 1) == 1 && atomic_load(&waiting_signal))
        on_fatal_signal(atomic_load(&waiting_signal));
}

static void begin_change(void)
{
    hold_signals();
    pthread_mutex_lock(&lock);
}

static void end_change(void)
{
    pthread_mutex_unlock(&lock);
    release_signals();
}

void cleanup_add(const char *path)
{
    size_t size = strlen(path) + 1;
    struct mark *mark = allocate(1, sizeof *mark + size);
    memcpy(mark->path, path, size);
    begin_change();
    mark->next = marks;
    marks = mark;
    end_change();
}

void cleanup_forget(const char *path)
{
    begin_change();
    struct mark **link = &marks;
    while (*link && strcmp((*link)->path, path))
        link = &(*link)->next;
    struct mark *found = *link;
    if (found)
        *link = found->next;
    end_change();
    free(found);
}

void cleanup_set_hook(void (*hook)(void))
{
    begin_change();
    stop_children = hook;
    end_change();
}

void cleanup_run(void)
{
    if (getpid() != owner)
        return;
    begin_change();
    remove_marked();
    end_change();
}

static void carry_on(int number)
{
    (void)number;
}

static void catch_unless_ignored(int number, void (*handler)(int))
{
    struct sigaction before, action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

void cleanup_start(void)
{
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    owner = getpid();
    atexit(cleanup_run);
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        catch_unless_ignored(fatal[i], on_fatal_signal);
    /* Past the limit on file size the write fails instead. Children would inherit SIG_IGN. */
    catch_unless_ignored(SIGXFSZ, carry_on);
}
