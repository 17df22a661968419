/* How far a long run has come. Any layer may count; only the command line shows it. */
#ifndef MLEVAL_BASE_PROGRESS_H
#define MLEVAL_BASE_PROGRESS_H

#include <stdint.h>

struct progress {
    const char *unit;     /* such as "resamples" or "runs", or NULL for bytes of input */
    uint64_t done, total; /* the total is 0 if it is not known */
};

/* Starts a stage, in place of any before it. The unit is not copied. */
void progress_begin(const char *unit, uint64_t total);

/* From any thread, for a block of work and not for each row. */
void progress_add(uint64_t amount);

/* A stage that spans others, such as the reading of files, and is shown in their place. */
void progress_begin_outer(const char *unit, uint64_t total);
void progress_add_outer(uint64_t amount);

struct progress progress_now(void);

#endif
