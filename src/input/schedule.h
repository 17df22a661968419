/* Which worker does what next. The caller holds one lock around every call.
 *
 * A worker keeps each of its blocks from first to last, so the bytes stay in its cache. Linking
 * and committing go in file order; while a block waits for its turn, its worker starts another.
 * A decompressor is larger than a block, so there it is the block that moves: the worker offers it
 * to the others and goes on decompressing. */
#ifndef MLEVAL_INPUT_SCHEDULE_H
#define MLEVAL_INPUT_SCHEDULE_H

#include "input/pipeline.h"

/* In order of urgency. */
enum stage { TO_COMMIT, TO_LINK, TO_PROCESS, TO_PREPARE, TO_FILL, OFFERED, IDLE };

struct file {
    struct part_file own, *part;
    size_t source;
    uint64_t next_block;
    bool busy, all_claimed;
    char decimal_mark;
    struct file *next;
};

struct slot {
    enum stage stage;
    struct file *file;
    struct block block;
    bool delivered;
    void *scratch;
};

struct turn {
    size_t source;
    uint64_t block;
};

struct schedule {
    const struct reading *reading;
    struct slot *slots, **held; /* `held` lists each worker's slots in turn */
    size_t slot_count, offered;
    struct file *files; /* those that are open, in order */
    size_t next_source;
    struct turn link, commit;
    bool rejected, failed;
    unsigned changes; /* counts the events that may give a waiting worker a task */
};

void schedule_start(struct schedule *schedule, const struct reading *reading);
bool schedule_is_done(const struct schedule *schedule);

/* A slot whose stage the worker must now run, or NULL if it has to wait for a change. */
struct slot *schedule_next(struct schedule *schedule, size_t worker);

/* Records that the slot's stage has run. Returns a file that is finished with, if any. */
struct file *schedule_advance(struct schedule *schedule, struct slot *slot);

/* Needs no lock. The file may be NULL. */
void close_file(struct file *file);

void schedule_free(struct schedule *schedule);

#endif
