#include "cv/significance.h"

#include "compare/duel.h"
#include "stats/corrected_t.h"

#include <stdlib.h>

static double p_over_folds(const struct folds *folds, const struct mark *best,
                           const struct mark *other)
{
    double *differences = allocate(folds->count, sizeof *differences);
    for (size_t fold = 0; fold < folds->count; fold++)
        differences[fold] = other->by_fold[fold] - best->by_fold[fold];
    double p = corrected_t_test(differences, folds->count, folds->test_ratio, 1 - CV_ALPHA).p;
    free(differences);
    return p;
}

static double p_of_pair(struct evaluation *evaluation, const struct problem *problem,
                        const struct guesses pair[2], struct row_list list, size_t tests)
{
    struct rows rows[2];
    uint32_t *places = allocate(list.count, sizeof *places);
    for (size_t i = 0; i < 2; i++) {
        rows[i] = guessed_rows(&pair[i], &problem->target, list);
        place_rows(evaluation, &rows[i], places);
    }
    struct effort effort = effort_for(1 - CV_ALPHA, CV_ALPHA / (double)tests, 0,
                                      problem->scheme.seed, evaluation_jobs(evaluation));
    double p = test_paired_rows(evaluation, 0, &rows[0], &rows[1], effort).finding.p;
    for (size_t i = 0; i < 2; i++)
        guessed_rows_free(&rows[i]);
    free(places);
    return p;
}

/* The two are brought to one form, and share a scorecard, which then knows the classes of both. */
static double p_over_rows(const struct problem *problem, const struct jury *jury,
                          const struct guesses *best, const struct guesses *other,
                          struct text metric, size_t tests)
{
    enum guess_form form = jury->family->prediction == PREDICTS_LABELS ? GUESSED_CLASSES
                           : best->form == other->form                 ? best->form
                                                                       : GUESSED_CLASS_SCORES;
    struct guesses pair[] = {guesses_in_form(best, problem, form),
                             guesses_in_form(other, problem, form)};
    struct problem narrow = *problem;
    narrow.jury_count = 1;
    narrow.juries[0] = (struct jury){jury->family,
                                     {.input = jury->request.input,
                                      .classes = jury->request.classes,
                                      .parameters = jury->request.parameters,
                                      .get = metric.data}};
    struct scorecard card = {0};
    struct row_list list = folds_rows(&problem->folds, 0, TEST_SIDE);
    struct error error;
    bool ok = scorecard_add(&card, &narrow, 0, list, &pair[0], &error) &&
              scorecard_add(&card, &narrow, 0, list, &pair[1], &error) &&
              evaluation_settle(&card.hearings[0].evaluation, &error);
    double p = ok ? p_of_pair(&card.hearings[0].evaluation, problem, pair, list, tests) : NAN;
    scorecard_free(&card);
    free(list.rows);
    for (size_t i = 0; i < 2; i++)
        guesses_free(&pair[i]);
    return p;
}

double p_of_difference(const struct problem *problem, const struct model *best,
                       const struct model *other, struct text metric, size_t tests)
{
    const struct mark *first = scorecard_mark(&best->cards[TEST_SIDE], metric);
    const struct mark *second = scorecard_mark(&other->cards[TEST_SIDE], metric);
    if (!first || !second || first->metric->traits & (OF_THE_RUN | NO_INTERVAL) ||
        isnan(first->mean) || isnan(second->mean))
        return NAN;
    if (problem->folds.count > 1)
        return p_over_folds(&problem->folds, first, second);
    return p_over_rows(problem, &problem->juries[first->jury], best->kept, other->kept, metric,
                       tests);
}
