#include "base/progress.h"

#include <stdatomic.h>

static const char *_Atomic current_unit, *_Atomic outer_unit;
static _Atomic uint64_t done, expected, outer_done, outer_expected;

void progress_begin(const char *unit, uint64_t total)
{
    done = 0;
    expected = total;
    current_unit = unit;
}

void progress_add(uint64_t amount)
{
    atomic_fetch_add_explicit(&done, amount, memory_order_relaxed);
}

void progress_begin_outer(const char *unit, uint64_t total)
{
    outer_done = 0;
    outer_expected = total;
    outer_unit = unit;
}

void progress_add_outer(uint64_t amount)
{
    outer_done += amount;
}

struct progress progress_now(void)
{
    if (outer_unit)
        return (struct progress){outer_unit, outer_done, outer_expected};
    return (struct progress){current_unit, done, expected};
}
