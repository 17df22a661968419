/* Work shared among threads. */
#ifndef MLEVAL_BASE_PARALLEL_H
#define MLEVAL_BASE_PARALLEL_H

#include <stddef.h>

/* The number of CPUs that this process may use. */
unsigned available_cpus(void);

/* Runs task(context, i) for each i below `count`, started in order, on at most `jobs` threads
 * counting the caller's. If a thread cannot be started, the others do its share. */
void parallel_for(unsigned jobs, size_t count, void (*task)(void *context, size_t index),
                  void *context);

#endif
