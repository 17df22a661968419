#include "base/progress.h"

#include <stdatomic.h>

static const char *_Atomic current_unit;
static _Atomic uint64_t done, expected;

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

struct progress progress_now(void)
{
    return (struct progress){current_unit, done, expected};
}
