/* Numbers the hashes of group keys 0, 1, 2... in order of arrival. A zeroed roster is empty.
 *
 * Two keys with one 64-bit hash would become one group, which cannot leak. */
#ifndef MLEVAL_PARTITION_ROSTER_H
#define MLEVAL_PARTITION_ROSTER_H

#include <stddef.h>
#include <stdint.h>

struct roster {
    struct roster_slot *slots;
    size_t slot_count, count;
};

void roster_number(struct roster *roster, const uint64_t *hashes, size_t count, uint32_t *numbers);
void roster_free(struct roster *roster);

#endif
