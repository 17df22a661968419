#include "cv/process.h"

#include "base/cleanup.h"
#include "cv/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10, KEPT_ERROR_BYTES = 4096, LONGEST_POLL_MILLISECONDS = 60000 };

enum cutoff { NOT_CUT_OFF, OUT_OF_TIME, TOO_MANY_LINES, TOO_MANY_BYTES };

struct run {
    struct process *process;
    struct pollfd pipes[CHANNELS];
    size_t slot, lines;
    double start;
    enum cutoff cutoff;
    struct buffer ending;
};

/* Changed only while signals are held. */
static _Atomic pid_t keepers[MOST_PROCESSES];

static void stop_keepers(void)
{
    for (size_t i = 0; i < MOST_PROCESSES; i++) {
        pid_t keeper = keepers[i];
        if (keeper > 0)
            kill(keeper, SIGTERM);
    }
    for (size_t i = 0; i < MOST_PROCESSES; i++) {
        pid_t keeper = keepers[i];
        if (keeper > 0)
            waitpid(keeper, NULL, 0);
    }
}

void processes_start(void)
{
    /* If a parent left it ignored, no child could be waited for. */
    signal(SIGCHLD, SIG_DFL);
    cleanup_set_hook(stop_keepers);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool is_replaced(const char *variable, const char *const *variables)
{
    for (; *variables; variables++)
        if (strncmp(variable, *variables, strcspn(*variables, "=") + 1) == 0)
            return true;
    return false;
}

/* The caller frees the list. */
static char **environment_with(const char *const *variables)
{
    size_t count = 0, inherited = 0;
    while (variables[count])
        count++;
    while (environ[inherited])
        inherited++;
    char **list = allocate_zeroed(count + inherited + 1, sizeof *list);
    memcpy(list, variables, count * sizeof *list);
    for (size_t i = 0; i < inherited; i++)
        if (!is_replaced(environ[i], variables))
            list[count++] = environ[i];
    return list;
}

/* False with errno set. */
static bool start_keeper(struct run *run, const int channels[CHANNELS])
{
    char **environment = environment_with(run->process->variables);
    hold_signals();
    pid_t keeper = keeper_start(run->process->command, environment, channels);
    int cause = errno;
    while (keeper > 0 && !atomic_compare_exchange_strong(&keepers[run->slot], &(pid_t){0}, keeper))
        run->slot = (run->slot + 1) % MOST_PROCESSES;
    release_signals();
    free(environment);
    errno = cause;
    return keeper > 0;
}

/* Returns an errno, or 0. */
static int start(struct run *run)
{
    int channels[CHANNELS], ends[2];
    size_t made = 0;
    for (size_t i = 0; i < CHANNELS; i++)
        run->pipes[i] = (struct pollfd){.fd = -1, .events = POLLIN};
    for (; made < CHANNELS && pipe2(ends, O_CLOEXEC) == 0; made++) {
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        run->pipes[made].fd = ends[0];
        channels[made] = ends[1];
    }
    int cause = made == CHANNELS && start_keeper(run, channels) ? 0 : errno;
    while (made)
        close(channels[--made]);
    return cause;
}

static void close_pipe(struct run *run, enum channel channel)
{
    if (run->pipes[channel].fd >= 0)
        close(run->pipes[channel].fd);
    run->pipes[channel].fd = -1;
}

static void cut_off(struct run *run, enum cutoff cutoff)
{
    if (run->cutoff)
        return;
    run->cutoff = cutoff;
    run->pipes[STANDARD_OUTPUT].events = 0;
    kill(keepers[run->slot], SIGTERM);
}

/* Returns the bytes that came, which are none if the pipe is empty or has ended. */
static struct text receive(struct run *run, enum channel channel, struct buffer *into)
{
    char *room = buffer_room(into, READ_BYTES);
    ssize_t got = read(run->pipes[channel].fd, room, READ_BYTES);
    if (got == 0)
        close_pipe(run, channel);
    into->length += (size_t)MAXIMUM(got, 0);
    return (struct text){room, (size_t)MAXIMUM(got, 0)};
}

static bool receive_output(struct run *run)
{
    struct process *process = run->process;
    size_t before = process->output.length;
    struct text bytes = receive(run, STANDARD_OUTPUT, &process->output);
    if (run->cutoff) {
        process->output.length = before;
        return false;
    }
    size_t feeds = 0, returns = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        feeds += bytes.data[i] == '\n';
        returns += bytes.data[i] == '\r';
    }
    run->lines += MAXIMUM(feeds, returns);
    if (run->lines > process->most_lines)
        cut_off(run, TOO_MANY_LINES);
    else if (process->output.length > (run->lines + 1) * process->most_line_bytes + READ_BYTES)
        cut_off(run, TOO_MANY_BYTES);
    return bytes.length;
}

static bool receive_errors(struct run *run)
{
    struct buffer *errors = &run->process->errors;
    size_t got = receive(run, STANDARD_ERROR, errors).length;
    if (errors->length > KEPT_ERROR_BYTES) {
        memmove(errors->data, errors->data + errors->length - KEPT_ERROR_BYTES, KEPT_ERROR_BYTES);
        errors->length = KEPT_ERROR_BYTES;
    }
    return got;
}

static int milliseconds_left(const struct run *run)
{
    if (!run->process->timeout || run->cutoff)
        return -1;
    double left = run->start + run->process->timeout - now();
    return (int)fmin(fmax(ceil(1000 * left), 0), LONGEST_POLL_MILLISECONDS);
}

static void follow(struct run *run)
{
    while (run->pipes[ENDING].fd >= 0 && !run->ending.length) {
        if (poll(run->pipes, CHANNELS, milliseconds_left(run)) < 0)
            continue;
        if (run->pipes[STANDARD_OUTPUT].revents)
            receive_output(run);
        if (run->pipes[STANDARD_ERROR].revents)
            receive_errors(run);
        if (run->pipes[ENDING].revents)
            receive(run, ENDING, &run->ending);
        else if (milliseconds_left(run) == 0)
            cut_off(run, OUT_OF_TIME);
    }
    run->process->seconds = now() - run->start;
    /* Only the keeper's word shows that nothing can go on writing. */
    while (run->ending.length && (receive_output(run) || receive_errors(run)))
        continue;
    hold_signals();
    waitpid(keepers[run->slot], NULL, 0);
    keepers[run->slot] = 0;
    release_signals();
}

static bool judge_ending(const struct run *run, struct error *error)
{
    struct ending ending;
    if (run->cutoff == OUT_OF_TIME)
        return fail(error, "timed out after %g s", run->process->timeout);
    if (run->cutoff)
        return fail(error, "printed %s, and was stopped; send other output to standard error",
                    run->cutoff == TOO_MANY_LINES ? "far more lines than there are test rows"
                                                  : "lines far too long to be predictions");
    if (run->ending.length != sizeof ending)
        return fail(error, "was killed");
    memcpy(&ending, run->ending.data, sizeof ending);
    if (ending.cause)
        return fail(error, "could not be started: %s", strerror(ending.cause));
    if (WIFSIGNALED(ending.status))
        return fail(error, "was killed by signal %d (%s)", WTERMSIG(ending.status),
                    strsignal(WTERMSIG(ending.status)));
    return WEXITSTATUS(ending.status) == 0 ||
           fail(error, "exited with status %d", WEXITSTATUS(ending.status));
}

bool process_run(struct process *process, struct error *error)
{
    struct run run = {.process = process, .start = now()};
    int cause = start(&run);
    if (!cause)
        follow(&run);
    bool ok = cause ? fail(error, "could not be started: %s; try a smaller -j", strerror(cause))
                    : judge_ending(&run, error);
    for (enum channel channel = 0; channel < CHANNELS; channel++)
        close_pipe(&run, channel);
    buffer_free(&run.ending);
    return ok;
}

void process_free(struct process *process)
{
    buffer_free(&process->output);
    buffer_free(&process->errors);
}
