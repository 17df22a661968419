/* The moments of every part. Rows enter in two steps: the costly one on any thread, and the other
 * in file order, so that no sum depends on timing. */
#ifndef MLEVAL_SUMMARY_LEDGER_H
#define MLEVAL_SUMMARY_LEDGER_H

#include "summary/moments.h"

/* Set the plan and zero the rest. */
struct ledger {
    struct moments_plan plan;
    double *cells;
    size_t part_count, capacity;
};

/* What the first step leaves for the second. A zeroed entry is ready, and may be used again. */
struct ledger_entry {
    double *numbers;
    size_t capacity;
};

void ledger_prepare(const struct ledger *ledger, const struct rows *rows,
                    struct ledger_entry *entry);
void ledger_commit(struct ledger *ledger, const struct rows *rows,
                   const struct ledger_entry *entry);

/* Makes sure that the parts below `count` exist. */
void ledger_reserve(struct ledger *ledger, size_t count);

static inline struct moments ledger_part(const struct ledger *ledger, uint32_t part)
{
    return (struct moments){&ledger->plan, ledger->cells + part * ledger->plan.size};
}

/* Starts bringing a part into the cache. */
void ledger_fetch(const struct ledger *ledger, uint32_t part);

/* The caller frees the cells. */
struct moments ledger_total(const struct ledger *ledger, struct part_list parts);
void ledger_free(struct ledger *ledger);

#endif
