#include "compare/judgement.h"

#include "base/progress.h"
#include "eval/in_memory.h"
#include "eval/intervals.h"
#include "stats/corrected_t.h"
#include "stats/holm.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

/* The positions of each fold's rows, as the parts of a pile. */
struct fold_rows {
    struct pile positions;
    uint32_t *folds; /* those that have rows */
    size_t count;
};

static struct fold_rows fold_rows_of(const struct contest *contest)
{
    const struct rows *rows = &contest->entrants->rows;
    struct fold_rows found = {.positions.item_size = sizeof(size_t)};
    if (!rows->parts)
        return found;
    size_t *positions = pile_room(&found.positions, rows->count, true);
    for (; found.positions.count < rows->count; found.positions.count++)
        positions[found.positions.count] = found.positions.count;
    memcpy(found.positions.parts, rows->parts, rows->count * sizeof *rows->parts);
    pile_settle(&found.positions, contest->folds.count);
    found.folds = allocate(contest->folds.count, sizeof *found.folds);
    for (uint32_t fold = 0; fold < contest->folds.count; fold++)
        if (pile_part(&found.positions, fold).count)
            found.folds[found.count++] = fold;
    return found;
}

static struct contender contender_over_folds(const struct evaluation *blank, struct target target,
                                             const struct rows *rows, const struct fold_rows *folds)
{
    if (!folds->count)
        return contender_of(blank, target, rows);
    struct contender own = {.rows = rows};
    own.fold_values = allocate(folds->count, sizeof *own.fold_values);
    for (size_t i = 0; i < folds->count; i++) {
        struct handful positions = pile_part(&folds->positions, folds->folds[i]);
        struct rows fold = rows_picked(rows, positions.items, positions.count);
        struct contender in_fold = contender_of(blank, target, &fold);
        own.fold_values[i] = in_fold.value.number;
        contender_free(&in_fold);
        rows_free(&fold);
    }
    double mean = gsl_stats_mean(own.fold_values, 1, folds->count);
    own.value = isnan(mean) ? undefined(UNDEFINED_IN_A_FOLD) : defined(mean);
    return own;
}

/* In repeated cross-validation a fold is more than 1/k of the distinct rows. Ids that are hardly
 * more than one fold's are just each fold's own numbering. */
static double test_ratio_of(const struct contest *contest, size_t folds)
{
    if (contest->rules.test_ratio >= 0 || folds < 2)
        return contest->rules.test_ratio;
    double tested = (double)contest->entrants->rows_read, distinct = (double)contest->tested.count;
    double size = tested / (double)folds;
    return distinct < tested && distinct > 1.5 * size ? size / (distinct - size)
                                                      : kfold_test_ratio(folds);
}

/* Values on opposite sides of 0 differ in size only if their sum is clearly not 0. */
static enum verdict verdict_if_real(struct duel duel)
{
    const struct metric *metric = duel.choice->metric;
    double old = duel.sides[0]->value.number, new = duel.sides[1]->value.number;
    duel.sign = -1;
    if (metric->direction == NEARER_ZERO && old * new < 0 &&
        duel_test(&duel).finding.p > 1 - duel.effort.confidence)
        return OPPOSITE;
    int preference = metric_prefers(metric, new, old);
    return preference > 0 ? BETTER : preference < 0 ? WORSE : ALIKE;
}

static void correct_for_number(struct judgement *judgement)
{
    size_t count = judgement->count;
    double *p = allocate(2 * count, sizeof *p), *adjusted = p + count;
    for (size_t i = 0; i < count; i++)
        p[i] = judgement->placings[i].outcome.finding.p;
    holm_adjust(p, count, adjusted);
    for (size_t i = 0; i < count; i++) {
        struct placing *placing = &judgement->placings[i];
        placing->p_adjusted = adjusted[i];
        if (i && !(adjusted[i] <= judgement->contest->rules.alpha))
            placing->verdict = isnan(adjusted[i]) ? UNTESTED : ALIKE;
    }
    free(p);
}

static struct buffer name_of_metric(const struct contest *contest, struct target target)
{
    struct buffer name = {0};
    buffer_add_string(&name, target.choice->name);
    if (names_a_class(target.choice)) {
        buffer_add_byte(&name, ':');
        buffer_add(&name, contest->evaluation.classes.names[target.class]);
    }
    return name;
}

struct judgement judge_models(const struct contest *contest)
{
    const struct request *request = &contest->request;
    struct target target = {contest_choice(contest),
                            .class = contest->evaluation.class_of_choice[0]};
    struct evaluation blank;
    start_blank(&blank, &contest->evaluation, (struct targets){&target, 1}, request->weight,
                contest->rules.unpaired);
    struct fold_rows folds = fold_rows_of(contest);
    struct judgement judgement = {contest,
                                  name_of_metric(contest, target),
                                  allocate(contest->count, sizeof(struct placing)),
                                  contest->count,
                                  folds.count,
                                  test_ratio_of(contest, folds.count)};
    struct contender baseline =
                         contender_over_folds(&blank, target, &contest->entrants->rows, &folds),
                     own;
    struct duel duel = {&blank,
                        target.choice,
                        target.class,
                        {&baseline, &own},
                        .sign = 1,
                        .effort =
                            effort_for(1 - contest->rules.alpha, rarest_chance(contest),
                                       request->resamples, request->seed, request->input.jobs),
                        .unpaired = contest->rules.unpaired,
                        .fold_count = folds.count,
                        .test_ratio = judgement.test_ratio};
    judgement.placings[0] = (struct placing){contest->entrants->name, baseline.rows->count,
                                             baseline.value, .outcome.finding = {0, NAN, NAN, NAN}};
    progress_begin("resamples", 0);
    for (size_t i = 1; i < contest->count; i++) {
        own = contender_over_folds(&blank, target, &contest->entrants[i].rows, &folds);
        judgement.placings[i] =
            (struct placing){contest->entrants[i].name, own.rows->count, own.value,
                             duel_test(&duel), .verdict = verdict_if_real(duel)};
        contender_free(&own);
    }
    correct_for_number(&judgement);
    contender_free(&baseline);
    pile_free(&folds.positions);
    free(folds.folds);
    return judgement;
}

void judgement_free(struct judgement *judgement)
{
    buffer_free(&judgement->metric);
    free(judgement->placings);
}
