#include "cli/progress_line.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/progress.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { UPDATES_PER_SECOND = 5, STACK_BYTES = 256 * 1024 };

#define WIPE "\r\033[K"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *program;
static bool shown, stopped;

static void describe(char *out, size_t size, struct progress progress)
{
    double megabytes = (double)progress.done / 1e6;
    if (progress.unit && progress.total)
        snprintf(out, size, "%" PRIu64 " of %" PRIu64 " %s", progress.done, progress.total,
                 progress.unit);
    else if (progress.unit)
        snprintf(out, size, "%" PRIu64 " %s", progress.done, progress.unit);
    else if (progress.total && progress.done <= progress.total)
        snprintf(out, size, "read %.0f MB (%d%%)", megabytes,
                 (int)(100.0 * progress.done / progress.total));
    else
        snprintf(out, size, "read %.0f MB", megabytes);
}

/* It allocates nothing, so that running out of memory cannot happen under the lock. */
static void show(struct progress progress, unsigned seconds)
{
    char stage[80], line[160];
    describe(stage, sizeof stage, progress);
    snprintf(line, sizeof line, WIPE "%s: %s, %u s", program, stage, seconds);
    struct text text = text_of(line);
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col)
        text.length = MINIMUM(text.length, strlen(WIPE) + size.ws_col - 1);
    shown = write_fully(STDERR_FILENO, text);
}

/* Not in the background, nor while a person is still typing the input. */
static bool is_welcome(struct progress progress)
{
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return (foreground < 0 || foreground == getpgrp()) && (progress.done || progress.unit);
}

static void *keep_updating(void *unused)
{
    for (unsigned updates = 1;; updates++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / UPDATES_PER_SECOND}, NULL);
        struct progress progress = progress_now();
        pthread_mutex_lock(&lock);
        if (!stopped && updates >= UPDATES_PER_SECOND && is_welcome(progress))
            show(progress, updates / UPDATES_PER_SECOND);
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void progress_line_start(const char *name)
{
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || !terminal || !*terminal || !strcmp(terminal, "dumb"))
        return;
    program = name;
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread, &attributes, keep_updating, NULL) == 0)
        atexit(progress_line_stop);
    pthread_attr_destroy(&attributes);
}

static void wipe(bool for_good)
{
    pthread_mutex_lock(&lock);
    if (shown)
        write_fully(STDERR_FILENO, text_of(WIPE));
    shown = false;
    stopped |= for_good;
    pthread_mutex_unlock(&lock);
}

void progress_line_wipe(void)
{
    wipe(false);
}

void progress_line_stop(void)
{
    wipe(true);
}
