#include "base/cleanup.h"
#include "base/files.h"
#include "base/output.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "draw.h"

static int enter_new_folder(void **state)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/mleval-test-XXXXXX", temporary_folder());
    *state = buffer_string(&path);
    return !mkdtemp(path.data) || chdir(path.data);
}

static int leave_folder(void **state)
{
    bool removed = remove_tree(*state);
    free(*state);
    return !removed;
}

static void touch(const char *path)
{
    close(open(path, O_WRONLY | O_CREAT, 0666));
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

/* Returns the signal that ended it, or 0. */
static int run_in_child(void (*work)(void))
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        cleanup_start();
        work();
        exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void make_marked_tree(void)
{
    mkdir("tree", 0777);
    mkdir("tree/inner", 0777);
    for (int i = 0; i < 200; i++) {
        char name[32];
        snprintf(name, sizeof name, "tree/inner/%d", i);
        touch(name);
    }
    mkdir("kept", 0777);
    touch("kept/file");
    if (symlink("../kept", "tree/link") != 0 || chmod("tree/inner", 0) != 0)
        abort();
    cleanup_add("tree");
    cleanup_add("kept");
    cleanup_forget("kept");
}

static void exit_removes_only_what_is_marked(void **state)
{
    (void)state;
    assert_int_equal(run_in_child(make_marked_tree), 0);
    assert_false(exists("tree"));
    assert_true(exists("kept/file"));
}

static void note_hook(void)
{
    touch(exists("tree") ? "hook-before" : "hook-after");
}

static void be_terminated_while_held(void)
{
    make_marked_tree();
    cleanup_set_hook(note_hook);
    hold_signals();
    raise(SIGTERM);
    touch("finished");
    release_signals();
    touch("survived");
}

static void a_held_signal_waits_and_then_kills(void **state)
{
    (void)state;
    assert_int_equal(run_in_child(be_terminated_while_held), SIGTERM);
    assert_true(exists("finished") && exists("hook-before"));
    assert_false(exists("survived") || exists("tree"));
}

static void be_terminated_while_writing(void)
{
    struct output output;
    struct error error;
    mkdir("out", 0777);
    if (output_open(&output, "out/report", &error) && exists(output.draft))
        raise(SIGTERM);
    output_discard(&output);
}

static void a_signal_removes_a_draft(void **state)
{
    (void)state;
    assert_int_equal(run_in_child(be_terminated_while_writing), SIGTERM);
    assert_int_equal(rmdir("out"), 0);
}

static void hang_up(void)
{
    raise(SIGHUP);
}

static void an_ignored_signal_stays_ignored(void **state)
{
    (void)state;
    signal(SIGHUP, SIG_IGN);
    assert_int_equal(run_in_child(hang_up), 0);
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, leave_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(exit_removes_only_what_is_marked),
        IN_A_FOLDER(a_held_signal_waits_and_then_kills),
        IN_A_FOLDER(a_signal_removes_a_draft),
        IN_A_FOLDER(an_ignored_signal_stays_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
