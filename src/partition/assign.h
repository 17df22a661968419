/* Gives the rows of a census their parts, by whichever method the scheme asks for. */
#ifndef MLEVAL_PARTITION_ASSIGN_H
#define MLEVAL_PARTITION_ASSIGN_H

#include "base/random.h"
#include "partition/plan.h"

/* Narrows the census to the scheme's sample. */
bool draw_sample(struct plan *plan, struct error *error);

/* Sets the numbers of folds and parts, and the parts of the rows in use for every draw. */
bool assign_parts(struct plan *plan, struct error *error);

/* How the hashes of keys map to parts in one draw. */
struct hash_rule {
    uint64_t salt, folds, test_end, valid_end;
};

struct hash_rule hash_rule_for(const struct plan *plan, size_t draw);

/* A larger test size only adds keys to the test part. */
static inline uint32_t part_of_hash(const struct hash_rule *rule, uint64_t hash)
{
    uint64_t point = random_bits(&(struct random){hash ^ rule->salt});
    if (rule->folds > 1)
        return (uint32_t)((unsigned __int128)point * rule->folds >> 64);
    return (point < rule->test_end) + (point < rule->valid_end);
}

#endif
