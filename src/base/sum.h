/* Sums that carry their rounding error along, so that neither length nor order shows. */
#ifndef MLEVAL_BASE_SUM_H
#define MLEVAL_BASE_SUM_H

#include <math.h>

/* A zeroed sum is empty. */
struct sum {
    double head, tail;
};

static inline void sum_add(struct sum *sum, double term)
{
    double head = sum->head + term, taken = head - sum->head;
    sum->tail += (sum->head - (head - taken)) + (term - taken);
    sum->head = head;
}

static inline void sum_merge(struct sum *sum, struct sum other)
{
    sum_add(sum, other.head);
    sum->tail += other.tail;
}

static inline double sum_value(struct sum sum)
{
    return isfinite(sum.head) ? sum.head + sum.tail : sum.head;
}

/* whole - part, without the cancellation of subtracting their values. */
static inline struct sum sum_without(struct sum whole, struct sum part)
{
    sum_merge(&whole, (struct sum){-part.head, -part.tail});
    return whole;
}

#endif
