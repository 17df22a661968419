/* Normal variates by table, for draws that number in the millions. */
#ifndef MLEVAL_STATS_NORMALS_H
#define MLEVAL_STATS_NORMALS_H

#include "base/random.h"

enum { NORMAL_BITS = 12 };

/* Evenly spaced quantiles. */
const double *tabulated_normals(void);

static inline double draw_normal(const double *normals, struct random *random)
{
    return normals[random_bits(random) >> (64 - NORMAL_BITS)];
}

#endif
