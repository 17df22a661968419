/* A process that stands between this one and a shell command, so that nothing outlives the run.
 *
 * It adopts the command's orphans, even those in sessions of their own. It ends them all when the
 * shell exits, when it gets SIGTERM, and when this process dies in any way. */
#ifndef MLEVAL_CV_KEEPER_H
#define MLEVAL_CV_KEEPER_H

#include <sys/types.h>

/* What the keeper writes, once no process is left. */
struct ending {
    int cause;  /* an errno if the shell could not be started, or else 0 */
    int status; /* of the shell, as from waitpid */
};

enum channel { STANDARD_OUTPUT, STANDARD_ERROR, ENDING, CHANNELS };

/* The channels are descriptors to write to, and close on exec. Standard input is /dev/null.
 * Returns the keeper, for the calling thread to wait for, or -1 with errno set. */
pid_t keeper_start(const char *command, char *const *environment, const int channels[CHANNELS]);

#endif
