#include "cli/program.h"

#include "base/cleanup.h"
#include "base/files.h"
#include "base/unicode.h"
#include "cli/progress_line.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static const char *program_name = "mleval";

/* Other threads may still be at work, so nothing is torn down. */
static _Noreturn void exit_in_trouble(void)
{
    cleanup_run();
    _exit(EXIT_TROUBLE);
}

static void die_of_exhaustion(void)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&reported))
        pause();
    progress_line_stop();
    write_fully(STDERR_FILENO, text_of(program_name));
    write_fully(STDERR_FILENO, text_of(": out of memory\n"));
    exit_in_trouble();
}

/* A closed standard stream must go on failing, and not become the next file that is opened. */
static void reserve_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void program_start(const char *name)
{
    program_name = name;
    reserve_standard_streams();
    cleanup_start();
    on_out_of_memory(die_of_exhaustion);
    progress_line_start(name);
}

static void add_complaint(struct buffer *lines, struct text message)
{
    buffer_add_string(lines, program_name);
    buffer_add_string(lines, ": ");
    buffer_add_printable(lines, message);
    buffer_add_byte(lines, '\n');
}

static void send(struct buffer *lines)
{
    progress_line_wipe();
    write_fully(STDERR_FILENO, buffer_text(lines));
    buffer_free(lines);
}

PRINTF_LIKE(2, 0)
static void add_formatted(struct buffer *lines, const char *format, va_list arguments)
{
    char message[2 * sizeof(struct error)];
    vsnprintf(message, sizeof message, format, arguments);
    add_complaint(lines, text_of(message));
}

void complain(const char *format, ...)
{
    struct buffer lines = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&lines, format, arguments);
    va_end(arguments);
    send(&lines);
}

void complain_of_each_line(struct text lines)
{
    struct buffer complaints = {0};
    for (struct text line; text_next_item(&lines, '\n', &line);)
        if (line.length)
            add_complaint(&complaints, line);
    send(&complaints);
}

void die(const struct error *error)
{
    progress_line_stop();
    complain("%s", error->message);
    exit_in_trouble();
}

void die_of_usage(const char *format, ...)
{
    struct buffer lines = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&lines, format, arguments);
    va_end(arguments);
    buffer_printf(&lines, "Try '%s --help'.\n", program_name);
    send(&lines);
    exit_in_trouble();
}

void open_or_die(struct output *output, const char *path)
{
    struct error error;
    if (!output_open(output, path, &error))
        die(&error);
    /* A pipe may well end at the terminal too. */
    if (!output->draft)
        progress_line_stop();
}

void commit_or_die(struct output *output)
{
    struct error error;
    if (!output_commit(output, &error))
        die(&error);
}
