#include "base/random.h"

#include "base/memory.h"

uint32_t *random_order(struct random *random, size_t count)
{
    uint32_t *order = allocate_zeroed(count, sizeof *order);
    for (size_t i = 1; i < count; i++) {
        size_t other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = (uint32_t)i;
    }
    return order;
}
