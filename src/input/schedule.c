#include "input/schedule.h"

#include <stdlib.h>

enum {
    SLOTS_PER_WORKER = 4,
    /* Blocks of later files wait long, so they must leave slots free for the current one. */
    SLOTS_KEPT_FREE = 2,
};

void schedule_start(struct schedule *schedule, const struct reading *reading)
{
    size_t count = (size_t)reading->jobs * SLOTS_PER_WORKER;
    *schedule = (struct schedule){.reading = reading,
                                  .slots = allocate_zeroed(count, sizeof *schedule->slots),
                                  .held = allocate(count, sizeof *schedule->held),
                                  .slot_count = count};
    for (size_t i = 0; i < count; i++) {
        schedule->slots[i].stage = IDLE;
        schedule->held[i] = &schedule->slots[i];
    }
}

bool schedule_is_done(const struct schedule *schedule)
{
    return schedule->failed || schedule->commit.source == schedule->reading->source_count;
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
static struct file *file_to_read(struct schedule *schedule, bool may_look_ahead)
{
    const struct reading *reading = schedule->reading;
    struct file **place = &schedule->files;
    bool ahead = false;
    for (; *place; place = &(*place)->next) {
        if (!(*place)->all_claimed && !(*place)->busy)
            return !ahead || may_look_ahead ? *place : NULL;
        ahead |= !(*place)->all_claimed;
    }
    size_t source = schedule->next_source;
    if (source == reading->source_count ||
        (ahead && (!may_look_ahead || reading->sources[source].listed_size < 0)))
        return NULL;
    struct file *file = *place = allocate_zeroed(1, sizeof *file);
    file->source = schedule->next_source++;
    file->part = !source && reading->opened ? reading->opened : &file->own;
    return file;
}

static bool claim_block(struct schedule *schedule, struct slot *slot, bool may_look_ahead)
{
    struct file *file = schedule->rejected ? NULL : file_to_read(schedule, may_look_ahead);
    if (!file)
        return false;
    slot->file = file;
    slot->stage = TO_FILL;
    slot->block.number = file->next_block++;
    if (slot->block.number && file->part->stream.seekable)
        file->all_claimed = slot->block.number == part_file_last_block(file->part);
    else
        file->busy = true;
    return true;
}

static bool is_ready(const struct schedule *schedule, const struct slot *slot)
{
    if (slot->stage == TO_LINK)
        return is_turn_of(schedule->link, slot) && !schedule->rejected;
    return slot->stage == TO_COMMIT ? is_turn_of(schedule->commit, slot) : slot->stage < OFFERED;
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
static struct slot *take_offer(struct schedule *schedule, struct slot **offer, struct slot **place)
{
    struct slot *taken = *offer;
    *offer = *place;
    *place = taken;
    taken->stage = TO_PREPARE;
    schedule->offered--;
    schedule->changes++;
    return taken;
}

struct slot *schedule_next(struct schedule *schedule, size_t worker)
{
    struct slot **own = schedule->held + worker * SLOTS_PER_WORKER;
    struct slot *task = NULL, **idle = NULL;
    size_t idle_count = 0;
    for (size_t i = SLOTS_PER_WORKER; i--;) {
        if (is_ready(schedule, own[i]) && (!task || own[i]->stage < task->stage))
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
    if (!own_offer && has_spare && schedule->offered)
        return take_offer(schedule, earliest_offer(schedule->held, schedule->slot_count), idle);
    if (idle && claim_block(schedule, *idle, has_spare))
        return *idle;
    return own_offer ? take_offer(schedule, own_offer, own_offer) : NULL;
}

void close_file(struct file *file)
{
    if (file && file->own.head)
        part_file_close(&file->own);
    free(file);
}

struct file *schedule_advance(struct schedule *schedule, struct slot *slot)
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
    schedule->changes++;
    if (done == TO_FILL) {
        file->busy = false;
        file->all_claimed |= slot->block.batch.rejected || slot->block.ends_file;
        if (!file->all_claimed && file->part->stream.codec && schedule->reading->jobs > 1) {
            slot->stage = OFFERED;
            schedule->offered++;
        }
    } else if (done == TO_LINK) {
        schedule->link = turn_after(slot);
        schedule->rejected = slot->block.batch.rejected;
    } else if (!schedule->failed) {
        schedule->commit = turn_after(slot);
        if (slot->block.ends_file) {
            schedule->files = file->next;
            return file;
        }
    }
    return NULL;
}

void schedule_free(struct schedule *schedule)
{
    const struct consumer *consumer = schedule->reading->consumer;
    for (struct file *file; (file = schedule->files); close_file(file))
        schedule->files = file->next;
    for (size_t i = 0; i < schedule->slot_count; i++) {
        struct slot *slot = &schedule->slots[i];
        if (slot->scratch && consumer->release)
            consumer->release(slot->scratch);
        free(slot->scratch);
        block_free(&slot->block);
    }
    free(schedule->slots);
    free(schedule->held);
}
