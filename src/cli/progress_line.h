/* The line that tells a person at a terminal how a long run is going. */
#ifndef MLEVAL_CLI_PROGRESS_LINE_H
#define MLEVAL_CLI_PROGRESS_LINE_H

/* Does nothing unless standard error is a terminal. The line appears after a second. */
void progress_line_start(const char *name);

/* Wipes the line until its next update. */
void progress_line_wipe(void);

/* Wipes it for good, before results are printed. */
void progress_line_stop(void);

#endif
