/* How far an assignment of groups is from perfect balance, and what a change would do to that.
 *
 * The cost is a weighted sum of squares: of each part's excess over its share, in each measure.
 * Only + - * / are used, in a fixed order, so every machine makes the same choices. */
#ifndef MLEVAL_PARTITION_SCALES_H
#define MLEVAL_PARTITION_SCALES_H

#include "partition/loads.h"

struct scales {
    const struct loads *loads;
    size_t parts;
    double *shares, *part_weights;    /* by part */
    double *totals, *measure_weights; /* by measure */
    double *excess;                   /* by measure, then part */
    uint32_t *part_of, *members;      /* by group, and how many groups each part has */
    uint64_t work;                    /* loads looked at, which stands in for time */
};

/* Parts with no share are left out, so the others may be numbered anew. */
struct scales scales_create(const struct loads *loads, const struct shares *shares);

/* Takes every group out. */
void scales_clear(struct scales *scales);
void scales_move(struct scales *scales, uint32_t group, uint32_t part);

/* The change in cost if the group alone joined a part, or left its own. */
double cost_of_joining(struct scales *scales, uint32_t group, uint32_t part);
double cost_of_leaving(struct scales *scales, uint32_t group);

double scales_cost(const struct scales *scales);

/* Whether every excess is below one row, or else below this fraction of its share. */
bool scales_level(const struct scales *scales, double tolerance);

void scales_free(struct scales *scales);

#endif
