#include "report/chunks.h"

#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

enum { VALUES_PER_CHUNK = 16 * 1024 };

struct relay {
    struct output *output;
    item_writer *add_item;
    const void *context;
    size_t count, per_chunk;
    atomic_size_t claimed;

    pthread_mutex_t lock;
    pthread_cond_t advanced;
    size_t written;
};

/* False once a write has failed. */
static bool write_in_turn(struct relay *relay, size_t first, struct text bytes)
{
    pthread_mutex_lock(&relay->lock);
    while (relay->written != first)
        pthread_cond_wait(&relay->advanced, &relay->lock);
    output_write(relay->output, bytes);
    bool sound = !relay->output->failure;
    relay->written += relay->per_chunk;
    pthread_cond_broadcast(&relay->advanced);
    pthread_mutex_unlock(&relay->lock);
    return sound;
}

static void run_writer(void *context, size_t writer)
{
    (void)writer;
    struct relay *relay = context;
    struct buffer chunk = {0};
    for (size_t first;
         (first = atomic_fetch_add(&relay->claimed, relay->per_chunk)) < relay->count;) {
        size_t end = MINIMUM(first + relay->per_chunk, relay->count);
        chunk.length = 0;
        for (size_t i = first; i < end; i++)
            relay->add_item(&chunk, relay->context, i);
        if (!write_in_turn(relay, first, buffer_text(&chunk)))
            break;
    }
    buffer_free(&chunk);
}

void write_items(struct output *output, unsigned jobs, size_t count, size_t values,
                 item_writer *add_item, const void *context)
{
    struct relay relay = {
        .output = output,
        .add_item = add_item,
        .context = context,
        .count = count,
        .per_chunk = VALUES_PER_CHUNK / (values + 1) + 1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .advanced = PTHREAD_COND_INITIALIZER,
    };
    size_t writers = MINIMUM(MAXIMUM(jobs, 1), count / relay.per_chunk + 1);
    parallel_for(jobs, writers, run_writer, &relay);
}

size_t results_per_section(const struct report *report)
{
    size_t results = 0;
    for (size_t i = 0; i < report->section_count; i++)
        results += report->sections[i].count;
    return results / MAXIMUM(report->section_count, 1);
}
