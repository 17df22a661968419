#include "input/pipeline.h"

#include "base/parallel.h"
#include "input/chain.h"
#include "input/schedule.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

/* Waking a thread takes as long as a whole block does. */
enum { SPIN_NANOSECONDS = 50000 };

struct pipeline {
    const struct reading *reading;
    struct chain chain;
    struct error *error;

    pthread_mutex_t lock; /* guards the schedule */
    struct schedule schedule;
    pthread_cond_t changed;
    atomic_uint changes; /* the schedule's, as last announced */
};

static bool fill(const struct reading *reading, struct slot *slot)
{
    struct block *block = &slot->block;
    struct part_file *part = slot->file->part;
    struct error *error = &block->batch.error;
    if (block->number)
        return part_file_fill(part, block, error);
    if (part == reading->opened) {
        struct slab slab = block->slab;
        block->slab = reading->first_block->slab;
        block->ends_file = reading->first_block->ends_file;
        reading->first_block->slab = slab;
        return true;
    }
    return part_file_open(part, &reading->sources[slot->file->source], reading->schema, block,
                          error) &&
           (part_file_is_void(part) || part_file_place_columns(part, reading->schema, error));
}

static void process(const struct consumer *consumer, struct slot *slot)
{
    slot->delivered = slot->block.batch.count > 0;
    if (!slot->delivered)
        return;
    if (!slot->scratch)
        slot->scratch = allocate_zeroed(1, consumer->scratch_size);
    slot->block.batch.marks = (struct marks){0};
    consumer->process(consumer->context, &slot->block.batch, slot->scratch);
}

static bool commit(const struct consumer *consumer, struct slot *slot, struct error *error)
{
    struct batch *batch = &slot->block.batch;
    if (slot->delivered)
        batch_check_marks(batch, &slot->file->decimal_mark);
    if (slot->delivered && consumer->commit &&
        !consumer->commit(consumer->context, batch, slot->scratch, error))
        return false;
    if (batch->rejected)
        *error = batch->error;
    return !batch->rejected &&
           (!slot->block.ends_file || stream_verify(&slot->file->part->stream, error));
}

/* Does a stage's work, without the lock. */
static bool run_stage(struct pipeline *pipeline, struct slot *slot)
{
    struct block *block = &slot->block;
    const struct part_file *part = slot->file->part;
    if (slot->stage == TO_FILL) {
        block->batch.count = 0;
        block->batch.rejected = !fill(pipeline->reading, slot);
    } else if (slot->stage == TO_PROCESS) {
        process(pipeline->reading->consumer, slot);
    } else if (slot->stage == TO_COMMIT) {
        return commit(pipeline->reading->consumer, slot, pipeline->error);
    } else if (!block->batch.rejected && !part_file_is_void(part)) {
        if (slot->stage == TO_PREPARE)
            chain_prepare(part, block);
        else
            chain_link(&pipeline->chain, part, block);
    }
    return true;
}

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static void await_change(struct pipeline *pipeline)
{
    unsigned seen = pipeline->changes;
    pthread_mutex_unlock(&pipeline->lock);
    for (int64_t until = nanoseconds() + SPIN_NANOSECONDS;
         pipeline->changes == seen && nanoseconds() < until;)
        continue;
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->changes == seen)
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
}

static void announce_changes(struct pipeline *pipeline)
{
    if (pipeline->changes == pipeline->schedule.changes)
        return;
    pipeline->changes = pipeline->schedule.changes;
    pthread_cond_broadcast(&pipeline->changed);
}

static void work(void *context, size_t worker)
{
    struct pipeline *pipeline = context;
    struct schedule *schedule = &pipeline->schedule;
    struct file *finished = NULL;
    pthread_mutex_lock(&pipeline->lock);
    while (!schedule_is_done(schedule)) {
        struct slot *slot = schedule_next(schedule, worker);
        announce_changes(pipeline);
        if (!slot) {
            await_change(pipeline);
            continue;
        }
        pthread_mutex_unlock(&pipeline->lock);
        close_file(finished);
        slot->block.batch.worker = (unsigned)worker;
        bool ok = run_stage(pipeline, slot);
        pthread_mutex_lock(&pipeline->lock);
        schedule->failed |= !ok;
        finished = schedule_advance(schedule, slot);
    }
    announce_changes(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
    close_file(finished);
}

bool pipeline_run(const struct reading *reading, uint64_t *rows, struct error *error)
{
    struct pipeline pipeline = {.reading = reading,
                                .error = error,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .changed = PTHREAD_COND_INITIALIZER};
    schedule_start(&pipeline.schedule, reading);
    parallel_for(reading->jobs, reading->jobs, work, &pipeline);
    schedule_free(&pipeline.schedule);
    chain_free(&pipeline.chain);
    *rows = pipeline.chain.rows;
    return !pipeline.schedule.failed;
}
