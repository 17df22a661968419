#include "cv/standings.h"

#include "cv/significance.h"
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

static void test_metric(struct standings *standings, size_t metric)
{
    size_t count = standings->count;
    double *p = allocate(count, sizeof *p);
    p[0] = NAN;
    for (size_t place = 1; place < count; place++)
        p[place] = p_of_difference(standings->problem, standings->list[0].model,
                                   standings->list[place].model, standings->metrics.texts[metric],
                                   count - 1);
    holm_adjust(p, count, standings->p_adjusted + metric * count);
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
