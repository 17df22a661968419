#include "cv/standings.h"

#include "stats/folds.h"
#include "stats/holm.h"

#include <stdlib.h>

/* Means that differ by less are equal but for the rounding of their sums. */
#define TIE_TOLERANCE 1e-14

static int prefers(const struct model *a, const struct model *b)
{
    const struct mark *first = a->cards[TEST_SIDE].marks, *second = b->cards[TEST_SIDE].marks;
    if (isnan(first->mean) || isnan(second->mean))
        return !isnan(first->mean) - !isnan(second->mean);
    if (fabs(first->mean - second->mean) <= TIE_TOLERANCE * fabs(first->mean))
        return 0;
    return metric_prefers(first->metric, first->mean, second->mean);
}

/* Equals stay in the order in which they were entered. */
static void insert(struct standings *standings, const struct model *model)
{
    size_t place = standings->count++;
    for (; place && prefers(model, standings->list[place - 1].model) > 0; place--)
        standings->list[place] = standings->list[place - 1];
    standings->list[place].model = model;
}

const struct mark *standings_mark(const struct standings *standings, size_t place,
                                  enum fold_side side, size_t metric)
{
    return scorecard_mark(&standings->list[place].model->cards[side],
                          standings->metrics.texts[metric]);
}

static double p_over_folds(const struct folds *folds, const struct mark *best,
                           const struct mark *other)
{
    double *differences = allocate(folds->count, sizeof *differences);
    for (size_t fold = 0; fold < folds->count; fold++)
        differences[fold] = other->by_fold[fold] - best->by_fold[fold];
    double p = corrected_t_test(differences, folds->count, folds->test_ratio, 0.95).p;
    free(differences);
    return p;
}

static void test_metric(struct standings *standings, size_t metric)
{
    const struct mark *best = standings_mark(standings, 0, TEST_SIDE, metric);
    double *p = allocate(standings->count, sizeof *p);
    for (size_t place = 0; place < standings->count; place++) {
        const struct mark *other = standings_mark(standings, place, TEST_SIDE, metric);
        bool comparable = place && best && other && !(best->metric->traits & OF_THE_RUN);
        p[place] = comparable ? p_over_folds(&standings->problem->folds, best, other) : NAN;
    }
    holm_adjust(p, standings->count, standings->p_adjusted + metric * standings->count);
    free(p);
}

void standings_make(struct standings *standings, const struct race *race,
                    const struct problem *problem)
{
    *standings =
        (struct standings){problem, race, .list = allocate(race->count, sizeof *standings->list)};
    for (size_t i = 0; i < race->count; i++)
        if (!race->models[i].failure.length)
            insert(standings, &race->models[i]);
    for (size_t place = 0; place < standings->count; place++) {
        struct standing *standing = &standings->list[place];
        bool tied = place && prefers(standing->model, standing[-1].model) == 0;
        standing->rank = tied ? standing[-1].rank : place + 1;
        if (!standings->leader && standing->model->command)
            standings->leader = standing;
        const struct dictionary *names = &standing->model->cards[TEST_SIDE].names;
        for (size_t i = 0; i < names->count; i++)
            dictionary_add(&standings->metrics, names->texts[i]);
    }
    standings->p_adjusted = allocate(standings->metrics.count, standings->count * sizeof(double));
    for (size_t metric = 0; metric < standings->metrics.count; metric++)
        test_metric(standings, metric);
}

void standings_free(struct standings *standings)
{
    free(standings->list);
    free(standings->p_adjusted);
    dictionary_free(&standings->metrics);
}
