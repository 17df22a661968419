/* Runs a shell command to its end, within bounds of time and output. */
#ifndef MLEVAL_CV_PROCESS_H
#define MLEVAL_CV_PROCESS_H

#include "base/buffer.h"

enum { MOST_PROCESSES = 256 };

struct process {
    const char *command;
    const char *const *variables; /* NAME=VALUE, over those of this process; ends at NULL */
    double timeout;               /* in seconds, or 0 */
    size_t most_lines, most_line_bytes;

    /* Set by the run. */
    struct buffer output;
    struct buffer errors; /* the end of its standard error */
    double seconds;
};

/* From here on, no exit and no signal leaves a process behind. */
void processes_start(void);

/* On any thread. Fails unless the command exits with 0; the message reads on from its name. */
bool process_run(struct process *process, struct error *error);

void process_free(struct process *process);

#endif
