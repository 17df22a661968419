/* One class's scores against the rest's, sorted, and the curve that a falling threshold traces. */
#ifndef MLEVAL_SUMMARY_RANKING_H
#define MLEVAL_SUMMARY_RANKING_H

#include "base/sort.h"
#include "summary/parameters.h"
#include "summary/pile.h"

/* Scores as keys, in rising order: bare, or with weights above 0 as `struct keyed`. */
struct side {
    struct handful items;
    double *above; /* with weights: above[i] is that of item i and all after it; else NULL */
    double weight;
};

enum { MAX_CURVE_STATISTICS = 8 };

struct ranking {
    struct side positives, negatives;
    double statistics[MAX_CURVE_STATISTICS];
    const struct parameters *parameters;
    /* Under --approx, the most by which three of the statistics may be off. */
    struct {
        double roc_area, precision_steps, rate_gap;
    } doubts;
};

void sort_scores(struct handful items, bool weighted, unsigned jobs);

/* Takes over the items, which are sorted. */
struct side side_of(struct handful items, bool weighted);

/* Frees the scores, but keeps the weights and the statistics. */
void ranking_release(struct ranking *ranking);

static inline uint64_t side_key(const struct side *side, size_t i)
{
    return ((const uint64_t *)side->items.items)[side->above ? 2 * i : i];
}

static inline double side_weight(const struct side *side, size_t i)
{
    return side->above ? ((const struct keyed *)side->items.items)[i].number : 1;
}

/* Of item i and all after it. */
static inline double side_weight_from(const struct side *side, size_t i)
{
    return side->above ? side->above[i] : (double)(side->items.count - i);
}

/* How many of the keys are below this one. */
size_t side_count_below(const struct side *side, uint64_t key);

/* The weights of the scores under a threshold, and of those at or over it. */
void side_split(const struct side *side, double threshold, double *under, double *over);

enum { STRETCH_POINTS = 512 };

/* Points 1 to `count` of a curve, one for each distinct score from the highest down, with the
 * weights that score at least that. Point 0 is the one before them; at the start it is (0, 0). */
struct stretch {
    size_t count;
    uint64_t keys[STRETCH_POINTS + 2];
    double tp[STRETCH_POINTS + 2], fp[STRETCH_POINTS + 2];
};

/* The curve is cut into segments that do not depend on the number of threads. */
size_t ranking_segments(const struct ranking *ranking);

/* Visits the stretches of one segment, in order. */
void ranking_walk(const struct ranking *ranking, size_t segment,
                  void (*visit)(void *context, const struct stretch *stretch), void *context);

/* The sum, or the peak, of a value that each step along the curve has. */
struct curve_statistic {
    bool is_peak;
    void (*steps)(const struct stretch *stretch, const struct ranking *ranking,
                  double *restrict values);
};

/* Sets statistics[i] by table[i] for each bit i of `needs`, in one walk. */
void ranking_measure(struct ranking *ranking, const struct curve_statistic *table, size_t count,
                     unsigned needs, unsigned jobs);

#endif
