/* The keeper is forked from a process with threads, so it takes no lock and allocates nothing. */
#include "cv/keeper.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Processes get half a second to tidy up after SIGTERM. */
enum { GRACE_TICKS = 50, TICK_NANOSECONDS = 10000000 };

struct launch {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    char *const *arguments, *const *environment;
    int report;
    pid_t parent;
};

/* Signals the children that are outside the group, and returns whether there were any. */
static bool signal_strays(pid_t group, int number)
{
    char list[4096];
    int file = open("/proc/thread-self/children", O_RDONLY);
    ssize_t length = read_fully(file, list, sizeof list, -1);
    close(file);
    bool any = false;
    pid_t child = 0;
    for (ssize_t i = 0; i < length; i++) {
        if (!is_digit(list[i]) && child > 0 && getpgid(child) != group)
            any |= kill(child, number) == 0;
        child = is_digit(list[i]) ? 10 * child + (list[i] - '0') : 0;
    }
    return any;
}

static bool signal_all(pid_t group, int number)
{
    bool any = signal_strays(group, number);
    return kill(-group, number) == 0 || any;
}

/* Collects those that have ended, and returns whether any child is left. */
static bool reap(pid_t shell, struct ending *ending, bool *shell_ended)
{
    int status;
    pid_t child;
    while ((child = waitpid(-1, &status, WNOHANG)) > 0)
        if (child == shell) {
            ending->status = status;
            *shell_ended = true;
        }
    return child == 0;
}

static void watch(pid_t shell, struct ending *ending)
{
    static const struct timespec tick = {.tv_nsec = TICK_NANOSECONDS};
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    bool ended = false, any_left = true;
    while (!ended && sigwaitinfo(&awaited, NULL) != SIGTERM)
        any_left = reap(shell, ending, &ended);
    if (!any_left)
        return;
    signal_all(shell, SIGTERM);
    for (int ticks = 0; ticks < GRACE_TICKS && reap(shell, ending, &ended); ticks++)
        sigtimedwait(&awaited, NULL, &tick);
    while (reap(shell, ending, &ended) && signal_all(shell, SIGKILL))
        sigtimedwait(&awaited, NULL, &tick);
}

static _Noreturn void keep(const struct launch *launch)
{
    setpgid(0, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != launch->parent)
        _exit(0);
    pid_t shell;
    struct ending ending = {.cause = posix_spawn(&shell, "/bin/sh", &launch->actions,
                                                 &launch->attributes, launch->arguments,
                                                 launch->environment)};
    /* The others are the parent's, and include the pipes of other runs. */
    dup2(launch->report, 0);
    closefrom(1);
    if (!ending.cause)
        watch(shell, &ending);
    write_fully(0, (struct text){(const char *)&ending, sizeof ending});
    _exit(0);
}

static void prepare(struct launch *launch, const int channels[CHANNELS])
{
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&launch->actions);
    posix_spawn_file_actions_addopen(&launch->actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&launch->actions, channels[STANDARD_OUTPUT], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&launch->actions, channels[STANDARD_ERROR], STDERR_FILENO);
    posix_spawnattr_init(&launch->attributes);
    posix_spawnattr_setsigmask(&launch->attributes, &none);
    /* Without a terminal, a prompt for a password fails where it would otherwise hang. */
    posix_spawnattr_setflags(&launch->attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
}

pid_t keeper_start(const char *command, char *const *environment, const int channels[CHANNELS])
{
    const char *arguments[] = {"sh", "-c", "--", command, NULL};
    struct launch launch = {.arguments = (char *const *)arguments,
                            .environment = environment,
                            .report = channels[ENDING],
                            .parent = getpid()};
    prepare(&launch, channels);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t keeper = fork();
    if (keeper == 0)
        keep(&launch);
    int cause = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    posix_spawn_file_actions_destroy(&launch.actions);
    posix_spawnattr_destroy(&launch.attributes);
    errno = cause;
    return keeper;
}
