#include "base/parallel.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* Small stacks leave address space for the data under `ulimit -v`. */
enum { STACK_BYTES = 1 << 20 };

struct loop {
    atomic_size_t next;
    size_t count;
    void (*task)(void *context, size_t index);
    void *context;
};

unsigned available_cpus(void)
{
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

static void *run_tasks(void *argument)
{
    struct loop *loop = argument;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->task(loop->context, index);
    return NULL;
}

void parallel_for(unsigned jobs, size_t count, void (*task)(void *context, size_t index),
                  void *context)
{
    struct loop loop = {.count = count, .task = task, .context = context};
    size_t wanted = MINIMUM(jobs, count), started = 0;
    pthread_t *threads = allocate(wanted, sizeof *threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (started + 1 < wanted &&
           pthread_create(&threads[started], &attributes, run_tasks, &loop) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    run_tasks(&loop);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}
