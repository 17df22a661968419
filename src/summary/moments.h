/* Weighted sums, peaks and covariances of terms that are worked out for each row. They take
 * constant room, and merge. */
#ifndef MLEVAL_SUMMARY_MOMENTS_H
#define MLEVAL_SUMMARY_MOMENTS_H

#include "base/sum.h"
#include "summary/parameters.h"
#include "summary/rows.h"

/* Writes a value for each row; NaN for a row outside its domain. */
typedef void term(const struct rows *rows, const struct parameters *parameters,
                  double *restrict values);

enum statistic_kind {
    A_SUM,
    A_PEAK,       /* of values that are not negative */
    A_COVARIANCE, /* of x and y, which may be one term */
    SUMS_BY_BIN,  /* of x, in the bin that y gives, below parameters->bins */
};

struct statistic {
    enum statistic_kind kind;
    term *x, *y;
};

enum { MAX_STATISTICS = 24 };

/* Which statistics of a table are kept, and where among the cells. */
struct moments_plan {
    const struct statistic *table;
    const struct parameters *parameters;
    size_t count, size;
    uint8_t active[MAX_STATISTICS];
    uint32_t offsets[MAX_STATISTICS];

    /* Each term is worked out once, however many statistics share it. */
    size_t term_count;
    term *terms[2 * MAX_STATISTICS];
    uint8_t x_of[MAX_STATISTICS], y_of[MAX_STATISTICS];
};

/* Bit i of `needs` asks for table[i]. */
struct moments_plan moments_plan(const struct statistic *table, size_t count, unsigned needs,
                                 const struct parameters *parameters);

/* Values are taken from a pivot, the first of them, so that a large offset costs no digits. */
struct covariance {
    double pivot[2], mean[2];
    struct sum products;
};

/* `plan->size` cells, all zero for no rows: the row count, the weight, and the statistics. */
struct moments {
    const struct moments_plan *plan;
    double *cells;
};

enum { ROWS_CELL, WEIGHT_CELL, FIRST_STATISTIC_CELL = WEIGHT_CELL + 2 };

struct moments moments_create(const struct moments_plan *plan);

/* Adds the rows of `from`, as if each came `times` times. */
void moments_merge(struct moments into, struct moments from, double times);

static inline double *moments_cell(struct moments moments, size_t statistic)
{
    return moments.cells + moments.plan->offsets[statistic];
}

static inline double moments_weight(struct moments moments)
{
    return sum_value(*(const struct sum *)(moments.cells + WEIGHT_CELL));
}

static inline double moments_bin(struct moments moments, size_t statistic, size_t bin)
{
    return sum_value(((const struct sum *)moments_cell(moments, statistic))[bin]);
}

static inline double moments_sum(struct moments moments, size_t statistic)
{
    return moments_bin(moments, statistic, 0);
}

static inline double moments_peak(struct moments moments, size_t statistic)
{
    return *moments_cell(moments, statistic);
}

/* The weighted sum of products of deviations from the means. */
static inline double moments_products(struct moments moments, size_t statistic)
{
    return sum_value(((const struct covariance *)moments_cell(moments, statistic))->products);
}

/* The mean of a covariance's x. */
static inline double moments_mean(struct moments moments, size_t statistic)
{
    const struct covariance *covariance =
        (const struct covariance *)moments_cell(moments, statistic);
    return covariance->pivot[0] + covariance->mean[0];
}

/* The step that every way of adding rows shares. `earlier` is the weight of `into`, and `share`
 * is that of `from` in their total. */
static inline void covariance_merge(struct covariance *into, const struct covariance *from,
                                    double earlier, double share)
{
    typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));
    if (earlier == 0)
        *(pair *)into->pivot = *(const pair *)from->pivot;
    pair gap = (*(const pair *)from->pivot - *(pair *)into->pivot) +
               (*(const pair *)from->mean - *(pair *)into->mean);
    *(pair *)into->mean += share * gap;
    sum_add(&into->products, earlier * share * gap[0] * gap[1]);
}

#endif
