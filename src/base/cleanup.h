/* Unfinished files, which no exit and no fatal signal may leave behind. */
#ifndef MLEVAL_BASE_CLEANUP_H
#define MLEVAL_BASE_CLEANUP_H

#include <stdbool.h>

/* Catches the fatal signals that are not ignored, and cleans up at exit(). A signal still ends
 * the process, after the clean-up. */
void cleanup_start(void);

/* Marks a file, or a folder with all that is in it, for removal. Make it and mark it while
 * signals are held. The path is copied. */
void cleanup_add(const char *path);
void cleanup_forget(const char *path);

/* The hook runs before the removals, to stop child processes. It must be async-signal-safe, and
 * what it reads may change only while signals are held. NULL takes it away. */
void cleanup_set_hook(void (*hook)(void));

/* Runs the hook and removes all that is marked, for a caller that is about to _exit(). */
void cleanup_run(void);

/* Between these two, a fatal signal to any thread waits. They nest, and block nothing that a
 * child could inherit. */
void hold_signals(void);
void release_signals(void);

/* Like `rm -rf`, and async-signal-safe. Symbolic links are not followed. */
bool remove_tree(const char *path);

#endif
