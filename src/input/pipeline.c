/* A worker keeps each of its blocks from first to last, so the bytes stay in its cache. Linking
 * and committing go in file order; while a block waits for its turn, its worker starts another.
 *
 * A decompressor is larger than a block, so there it is the block that moves: the worker offers it
 * to the others and goes on decompressing. */
#include "input/pipeline.h"

#include "base/parallel.h"
#include "input/chain.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum {
    SLOTS_PER_WORKER = 4,
    /* Blocks of later files wait long, so they must leave slots free for the current one. */
    SLOTS_KEPT_FREE = 2,
    /* Waking a thread takes as long as a whole block does. */
    SPIN_NANOSECONDS = 50000,
};

/* In order of urgency. */
enum stage { TO_COMMIT, TO_LINK, TO_PROCESS, TO_PREPARE, TO_FILL, OFFERED, IDLE };

struct file {
    struct part own, *part;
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

struct pipeline {
    const struct reading *reading;
    struct chain chain;
    struct error *error;

    pthread_mutex_t lock; /* guards what follows */
    struct slot **slots;  /* SLOTS_PER_WORKER for each worker in turn */
    size_t slot_count, offered;
    pthread_cond_t changed;
    atomic_uint changes;
    struct file *files; /* those that are open, in order */
    size_t next_source;
    struct turn link, commit;
    bool rejected, failed;
};

static void announce_change(struct pipeline *pipeline)
{
    atomic_fetch_add(&pipeline->changes, 1);
    pthread_cond_broadcast(&pipeline->changed);
}

static bool is_turn_of(struct turn turn, const struct slot *slot)
{
    return turn.source == slot->file->source && turn.block == slot->block.number;
}

static struct turn turn_after(const struct slot *slot)
{
    return slot->block.ends_file ? (struct turn){slot->file->source + 1, 0}
                                 : (struct turn){slot->file->source, slot->block.number + 1};
}

/* The first file that has a block to give. Pipes are never opened early: two may be the same. */
static struct file *file_to_read(struct pipeline *pipeline, bool may_look_ahead)
{
    const struct reading *reading = pipeline->reading;
    struct file **place = &pipeline->files;
    bool ahead = false;
    for (; *place; place = &(*place)->next) {
        if (!(*place)->all_claimed && !(*place)->busy)
            return !ahead || may_look_ahead ? *place : NULL;
        ahead |= !(*place)->all_claimed;
    }
    size_t source = pipeline->next_source;
    if (source == reading->source_count ||
        (ahead && (!may_look_ahead || reading->sources[source].listed_size < 0)))
        return NULL;
    struct file *file = *place = allocate_zeroed(1, sizeof *file);
    file->source = pipeline->next_source++;
    file->part = !source && reading->opened ? reading->opened : &file->own;
    return file;
}

static bool claim_block(struct pipeline *pipeline, struct slot *slot, bool may_look_ahead)
{
    struct file *file = pipeline->rejected ? NULL : file_to_read(pipeline, may_look_ahead);
    if (!file)
        return false;
    slot->file = file;
    slot->stage = TO_FILL;
    slot->block.number = file->next_block++;
    if (slot->block.number && file->part->stream.seekable)
        file->all_claimed = slot->block.number == part_last_block(file->part);
    else
        file->busy = true;
    return true;
}

static bool is_ready(const struct pipeline *pipeline, const struct slot *slot)
{
    if (slot->stage == TO_LINK)
        return is_turn_of(pipeline->link, slot) && !pipeline->rejected;
    return slot->stage == TO_COMMIT ? is_turn_of(pipeline->commit, slot) : slot->stage < OFFERED;
}

static bool comes_before(const struct slot *a, const struct slot *b)
{
    return a->file != b->file ? a->file->source < b->file->source
                              : a->block.number < b->block.number;
}

static struct slot **earliest_offer(struct slot **slots, size_t count)
{
    struct slot **earliest = NULL;
    for (size_t i = 0; i < count; i++)
        if (slots[i]->stage == OFFERED && (!earliest || comes_before(slots[i], *earliest)))
            earliest = &slots[i];
    return earliest;
}

/* Takes the offer into `place`, and leaves in exchange whatever was there. */
static struct slot *take_offer(struct pipeline *pipeline, struct slot **offer, struct slot **place)
{
    struct slot *taken = *offer;
    *offer = *place;
    *place = taken;
    taken->stage = TO_PREPARE;
    pipeline->offered--;
    announce_change(pipeline);
    return taken;
}

static struct slot *next_task(struct pipeline *pipeline, struct slot **own)
{
    struct slot *task = NULL, **idle = NULL;
    size_t idle_count = 0;
    for (size_t i = SLOTS_PER_WORKER; i--;) {
        if (is_ready(pipeline, own[i]) && (!task || own[i]->stage < task->stage))
            task = own[i];
        if (own[i]->stage == IDLE) {
            idle = &own[i];
            idle_count++;
        }
    }
    if (task)
        return task;
    bool has_spare = idle_count > SLOTS_KEPT_FREE;
    struct slot **own_offer = earliest_offer(own, SLOTS_PER_WORKER);
    if (!own_offer && has_spare && pipeline->offered)
        return take_offer(pipeline, earliest_offer(pipeline->slots, pipeline->slot_count), idle);
    if (idle && claim_block(pipeline, *idle, has_spare))
        return *idle;
    return own_offer ? take_offer(pipeline, own_offer, own_offer) : NULL;
}

static bool fill(const struct reading *reading, struct slot *slot)
{
    struct block *block = &slot->block;
    struct part *part = slot->file->part;
    struct error *error = &block->batch.error;
    if (block->number)
        return part_fill(part, block, error);
    if (part == reading->opened) {
        struct store store = block->store;
        block->store = reading->first_block->store;
        block->ends_file = reading->first_block->ends_file;
        reading->first_block->store = store;
        return true;
    }
    return part_open(part, &reading->sources[slot->file->source], reading->schema, block, error) &&
           (part_is_void(part) || part_place_columns(part, reading->schema, error));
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
    const struct part *part = slot->file->part;
    if (slot->stage == TO_FILL) {
        block->batch.count = 0;
        block->batch.rejected = !fill(pipeline->reading, slot);
    } else if (slot->stage == TO_PROCESS) {
        process(pipeline->reading->consumer, slot);
    } else if (slot->stage == TO_COMMIT) {
        return commit(pipeline->reading->consumer, slot, pipeline->error);
    } else if (!block->batch.rejected && !part_is_void(part)) {
        if (slot->stage == TO_PREPARE)
            chain_prepare(part, block);
        else
            chain_link(&pipeline->chain, part, block);
    }
    return true;
}

static void close_file(struct file *file)
{
    if (file->part == &file->own && file->own.head)
        part_close(&file->own);
    free(file);
}

/* Records that a stage is done. Returns a file that is finished with, if any. */
static struct file *advance(struct pipeline *pipeline, struct slot *slot)
{
    static const enum stage next[] = {[TO_FILL] = TO_PREPARE,
                                      [TO_PREPARE] = TO_LINK,
                                      [TO_LINK] = TO_PROCESS,
                                      [TO_PROCESS] = TO_COMMIT,
                                      [TO_COMMIT] = IDLE};
    enum stage done = slot->stage;
    struct file *file = slot->file;
    slot->stage = next[done];
    if (done == TO_PREPARE || done == TO_PROCESS)
        return NULL;
    announce_change(pipeline);
    if (done == TO_FILL) {
        file->busy = false;
        file->all_claimed |= slot->block.batch.rejected || slot->block.ends_file;
        if (!file->all_claimed && file->part->stream.codec && pipeline->reading->jobs > 1) {
            slot->stage = OFFERED;
            pipeline->offered++;
        }
    } else if (done == TO_LINK) {
        pipeline->link = turn_after(slot);
        pipeline->rejected = slot->block.batch.rejected;
    } else if (!pipeline->failed) {
        pipeline->commit = turn_after(slot);
        if (slot->block.ends_file) {
            pipeline->files = file->next;
            return file;
        }
    }
    return NULL;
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

static void work(void *context, size_t worker)
{
    struct pipeline *pipeline = context;
    struct file *finished = NULL;
    pthread_mutex_lock(&pipeline->lock);
    while (!pipeline->failed && pipeline->commit.source < pipeline->reading->source_count) {
        struct slot *slot = next_task(pipeline, pipeline->slots + worker * SLOTS_PER_WORKER);
        if (!slot) {
            await_change(pipeline);
            continue;
        }
        pthread_mutex_unlock(&pipeline->lock);
        if (finished)
            close_file(finished);
        slot->block.batch.worker = (unsigned)worker;
        bool ok = run_stage(pipeline, slot);
        pthread_mutex_lock(&pipeline->lock);
        pipeline->failed |= !ok;
        finished = advance(pipeline, slot);
    }
    pthread_mutex_unlock(&pipeline->lock);
    if (finished)
        close_file(finished);
}

bool pipeline_run(const struct reading *reading, uint64_t *rows, struct error *error)
{
    size_t slot_count = (size_t)reading->jobs * SLOTS_PER_WORKER;
    struct slot *slots = allocate_zeroed(slot_count, sizeof *slots);
    struct pipeline pipeline = {.reading = reading,
                                .error = error,
                                .slots = allocate(slot_count, sizeof *pipeline.slots),
                                .slot_count = slot_count,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .changed = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < slot_count; i++) {
        slots[i].stage = IDLE;
        pipeline.slots[i] = &slots[i];
    }
    parallel_for(reading->jobs, reading->jobs, work, &pipeline);

    for (struct file *file; (file = pipeline.files); close_file(file))
        pipeline.files = file->next;
    for (struct slot *slot = slots; slot < slots + slot_count; slot++) {
        if (slot->scratch && reading->consumer->release)
            reading->consumer->release(slot->scratch);
        free(slot->scratch);
        block_free(&slot->block);
    }
    free(pipeline.slots);
    free(slots);
    chain_free(&pipeline.chain);
    *rows = pipeline.chain.rows;
    return !pipeline.failed;
}
