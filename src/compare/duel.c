#include "compare/duel.h"

#include "compare/subsampling.h"
#include "eval/in_memory.h"
#include "eval/intervals.h"
#include "eval/reweighing.h"
#include "stats/areas.h"
#include "stats/buckets.h"
#include "stats/cells.h"
#include "stats/corrected_t.h"
#include "stats/delong.h"
#include "stats/influence.h"
#include "stats/miscalibration.h"
#include "stats/proportions.h"

#include <stdlib.h>

/* With fewer rows of a class, DeLong's normal curve raises false alarms, and Student's t serves. */
enum { RARE_CLASS = 30 };

struct contender contender_of(const struct evaluation *blank, struct target target,
                              const struct rows *rows)
{
    struct contender own = {rows, .summary = summarise_rows(blank, rows, evaluation_jobs(blank))};
    own.value = measure(&own.summary, target.choice, target.class);
    return own;
}

void contender_free(struct contender *standing)
{
    summary_free(&standing->summary);
    free(standing->fold_values);
}

static struct target target_of(const struct duel *duel, size_t side)
{
    return (struct target){
        duel->choice, duel->class, {.estimate = duel->sides[side]->value.number}};
}

static double difference(const struct duel *duel)
{
    return duel->sides[1]->value.number - duel->sign * duel->sides[0]->value.number;
}

static struct finding by_folds(const struct duel *duel)
{
    size_t count = duel->fold_count;
    double *changes = allocate(count, sizeof *changes);
    for (size_t i = 0; i < count; i++)
        changes[i] = duel->sides[1]->fold_values[i] - duel->sign * duel->sides[0]->fold_values[i];
    struct finding found =
        corrected_t_test(changes, count, duel->test_ratio, duel->effort.confidence);
    free(changes);
    return found;
}

/* Whether the metric is the share of all rows that are right, or that are wrong. */
static bool counts_hits(const struct duel *duel)
{
    const struct choice *choice = duel->choice;
    return basis_of(choice) == ON_MATRIX && duel->sides[0]->value.trials > 0 &&
           !duel->sides[0]->rows->weights && !duel->unpaired &&
           (choice->metric->of_confusion ||
            text_is_one_of(text_of(choice->metric->name), "precision,recall,fnr"));
}

static struct finding by_mcnemar(const struct duel *duel)
{
    const struct rows *old = duel->sides[0]->rows, *new = duel->sides[1]->rows;
    uint32_t gains = 0, losses = 0;
    for (size_t i = 0; i < old->count; i++) {
        bool was_right = old->predicted_labels[i] == old->actual_labels[i];
        bool is_right = new->predicted_labels[i] == old->actual_labels[i];
        gains += is_right > was_right;
        losses += is_right < was_right;
    }
    bool of_hits = duel->choice->metric->direction == HIGHER;
    return mcnemar_test(of_hits ? gains : losses, of_hits ? losses : gains, (double)old->count,
                        duel->effort.confidence);
}

/* The metric is the AUC stretched to its own range. */
static struct finding by_delong(const struct duel *duel)
{
    const struct metric *metric = duel->choice->metric;
    const struct rows *rows = duel->sides[0]->rows;
    double range = metric->high - metric->low;
    struct auc_variance own[2];
    for (size_t side = 0; duel->unpaired && side < 2; side++)
        own[side] = delong_variance(&duel->sides[side]->summary.scores.rankings[duel->class],
                                    (duel->sides[side]->value.number - metric->low) / range,
                                    duel->effort.jobs);
    struct auc_variance spread =
        duel->unpaired
            ? add_variances(own[0], own[1])
            : delong_paired_variance(rows, duel->sides[1]->rows, rows->width == 1 ? 1 : duel->class,
                                     duel->effort.jobs);
    return student_finding(difference(duel), range * sqrt(spread.variance),
                           spread.fewer_rows < RARE_CLASS ? spread.freedom : INFINITY,
                           duel->effort.confidence);
}

static struct ledger buckets_of(const struct duel *duel, size_t side)
{
    return units_of_rows(&duel->blank->store.ledger.plan, duel->sides[side]->rows,
                         duel->effort.seed);
}

/* Each model's ranking of a rare class has its own few degrees of freedom. */
static double freedom_of(const struct duel *duel)
{
    if (basis_of(duel->choice) == ON_MOMENTS || basis_of(duel->choice) == ON_RESIDUALS)
        return INFINITY;
    struct target target = target_of(duel, 0);
    double freedom = fmin(support_of_rows(duel->sides[0]->rows, &target).freedom,
                          support_of_rows(duel->sides[1]->rows, &target).freedom);
    return freedom < RARE_CLASS ? 2 * freedom : INFINITY;
}

static struct population population_of(const struct duel *duel, size_t side, struct target *target)
{
    const struct rows *models[] = {duel->sides[0]->rows, duel->sides[1]->rows};
    struct targets targets = {target, 1};
    if (basis_of(duel->choice) == ON_MOMENTS)
        return population_of_buckets(buckets_of(duel, side), targets);
    return duel->unpaired
               ? population_of_dealt_rows(duel->blank, &models[side], 1, 0, targets, &duel->effort)
               : population_of_dealt_rows(duel->blank, models, 2, side, targets, &duel->effort);
}

static struct finding by_influence(const struct duel *duel)
{
    struct target both[] = {target_of(duel, 0), target_of(duel, 1)};
    struct population sides[] = {population_of(duel, 0, &both[0]),
                                 population_of(duel, 1, &both[1])};
    struct finding found = test_by_influence(
        (struct difference){sides, duel->sign, !duel->unpaired, difference(duel), freedom_of(duel)},
        &duel->effort);
    population_free(&sides[0]);
    population_free(&sides[1]);
    return found;
}

static struct finding by_bins(const struct duel *duel)
{
    struct ledger sides[] = {buckets_of(duel, 0), buckets_of(duel, 1)};
    struct finding found =
        miscalibration_test(sides, !duel->unpaired, difference(duel), &duel->effort);
    ledger_free(&sides[0]);
    ledger_free(&sides[1]);
    return found;
}

/* The tally's parts are the actual classes, and its two labels the models' predictions. */
static struct joint_cell *joint_cells(const struct duel *duel, size_t *count)
{
    const struct rows *old = duel->sides[0]->rows;
    size_t classes = duel->blank->classes.count;
    struct rows joint = {.count = old->count};
    joint.parts = old->actual_labels;
    joint.actual_labels = old->predicted_labels;
    joint.predicted_labels = duel->sides[1]->rows->predicted_labels;
    joint.weights = old->weights;
    struct tally tally = tally_of_rows(&joint, classes, classes, duel->effort.jobs);
    struct joint_cell *cells = allocate(tally.all.used, sizeof *cells);
    for (*count = 0; *count < tally.all.used; ++*count) {
        struct keyed slot = tally.all.slots[*count];
        const struct mass *mass = joint.weights ? &tally.all.masses[*count] : NULL;
        cells[*count] = (struct joint_cell){part_of_key(slot.key),
                                            {actual_of_key(slot.key), predicted_of_key(slot.key)},
                                            mass ? sum_value(mass->weight) : (double)slot.count,
                                            mass ? sum_value(mass->squares) : (double)slot.count};
    }
    tally_free(&tally);
    return cells;
}

/* One class's metric sees only whether a label is the class, which leaves eight cells. */
static size_t against_the_rest(struct joint_cell *cells, size_t count, uint32_t class)
{
    struct joint_cell few[8] = {{0}};
    for (const struct joint_cell *cell = cells; cell < cells + count; cell++) {
        uint32_t actual = cell->actual == class, old = cell->predicted[0] == class,
                 new = cell->predicted[1] == class;
        struct joint_cell *own = &few[4 * actual + 2 * old + new];
        *own = (struct joint_cell){
            actual, {old, new}, own->weight + cell->weight, own->squares + cell->squares};
    }
    size_t kept = 0;
    for (size_t i = 0; i < COUNT_OF(few); i++)
        if (few[i].weight > 0)
            cells[kept++] = few[i];
    return kept;
}

/* The baseline's replicates, and then the model's. */
static struct replicates replicate_together(const struct duel *duel)
{
    struct target both[] = {target_of(duel, 0), target_of(duel, 1)};
    struct targets targets = {both, 2};
    enum basis basis = basis_of(both->choice);
    const struct classes *classes = &duel->blank->classes;
    size_t count, listed = classes->listed ? classes->count : 0;
    struct joint_cell *cells = joint_cells(duel, &count);
    if (basis == ON_CLASS_COUNTS) {
        count = against_the_rest(cells, count, both->class);
        both[0].class = both[1].class = 1;
        listed = 2;
    }
    struct replicates replicates = replicate_matrices(
        cells, count, listed, &duel->blank->request->parameters, targets, &duel->effort);
    free(cells);
    return replicates;
}

static struct replicates replicate_alone(const struct duel *duel, size_t side)
{
    const struct contender *own = duel->sides[side];
    const struct confusion *matrix = &own->summary.confusion;
    struct target target = target_of(duel, side);
    struct targets targets = {&target, 1};
    switch (basis_of(target.choice)) {
    case ON_MATRIX:
        return replicate_matrix(matrix, targets, &duel->effort, side);
    case ON_CLASS_COUNTS: {
        struct confusion squared = squared_confusion(matrix);
        struct class_counts squares = confusion_class(&squared, target.class);
        confusion_free(&squared);
        return replicate_class(confusion_class(matrix, target.class), squares, own->rows->count,
                               targets, &duel->effort, side);
    }
    default: {
        /* Paired models draw from one stream, and so reweigh their rows alike. */
        struct population rows = population_of_rows(duel->blank, own->rows, targets, &duel->effort);
        rows.cost *= 2; /* the other model shares the budget */
        struct replicates drawn =
            replicate_targets(&rows, targets, &duel->effort, duel->unpaired ? side : 0);
        population_free(&rows);
        return drawn;
    }
    }
}

static struct finding by_bootstrap(const struct duel *duel)
{
    bool apart = duel->unpaired || basis_of(duel->choice) == ON_MEDIAN;
    struct replicates old = apart ? replicate_alone(duel, 0) : replicate_together(duel);
    struct replicates new =
        apart ? replicate_alone(duel, 1) : (struct replicates){old.values + old.count, old.count};
    size_t count = MINIMUM(old.count, new.count);
    for (size_t i = 0; i < count; i++)
        old.values[i] = new.values[i] - old.values[i];
    struct finding found =
        percentile_finding(difference(duel), old.values, count, duel->effort.confidence);
    free(old.values);
    if (apart)
        free(new.values);
    return found;
}

struct test {
    const char *name, *words;
    struct finding (*run)(const struct duel *duel);
};

static struct test test_for(const struct duel *duel)
{
    enum basis basis = basis_of(duel->choice);
    if (duel->fold_count)
        return (struct test){"corrected_t", "the corrected resampled t-test", by_folds};
    if (counts_hits(duel))
        return (struct test){"mcnemar", "McNemar's exact test", by_mcnemar};
    if (basis == ON_AUC)
        return (struct test){"delong", "DeLong's test", by_delong};
    if (basis == ON_BINS)
        return (struct test){"bootstrap", "a bootstrap", by_bins};
    bool is_smooth = basis > ON_CLASS_COUNTS && basis != ON_MEDIAN;
    return (struct test){"bootstrap", "a bootstrap", is_smooth ? by_influence : by_bootstrap};
}

static const char *objection_to(const struct duel *duel)
{
    const struct metric *metric = duel->choice->metric;
    const struct contender *old = duel->sides[0], *new = duel->sides[1];
    bool is_total = metric->traits & (A_COUNT | A_TOTAL);
    if (isnan(old->value.number) || isnan(new->value.number))
        return isnan(new->value.number) ? new->value.reason : old->value.reason;
    if (metric->traits & NO_INTERVAL)
        return NO_SOUND_INTERVAL;
    if (is_total && old->rows->count != new->rows->count)
        return "a total grows with the rows, whose numbers differ; compare a mean or a rate";
    if (duel->fold_count == 1)
        return ONE_FOLD;
    return MINIMUM(old->rows->count, new->rows->count) < 2 ? TOO_FEW_ROWS : NULL;
}

struct outcome duel_test(const struct duel *duel)
{
    struct test test = test_for(duel);
    struct outcome outcome = {
        {difference(duel), NAN, NAN, NAN}, test.name, test.words, objection_to(duel)};
    if (outcome.reason)
        return outcome;
    struct finding *found = &outcome.finding;
    *found = test.run(duel);
    if (!isfinite(found->low) || !isfinite(found->high) || isnan(found->p)) {
        *found = (struct finding){difference(duel), NAN, NAN, NAN};
        outcome.reason = TOO_FEW_ROWS;
    } else if (!duel->fold_count && test.run != by_mcnemar) {
        /* However alike the rows are, all of them may favour one side by chance. */
        double rows = (double)MAXIMUM(duel->sides[0]->rows->count, duel->sides[1]->rows->count);
        found->p = fmax(found->p, pow(2, 1 - rows * (1 + duel->unpaired)));
        if (test.run == by_influence || test.run == by_delong)
            confirm_by_subsampling(duel, found);
    }
    return outcome;
}

/* A copy whose labels are classes. */
static struct rows with_classes(const struct evaluation *evaluation, const struct rows *rows)
{
    struct rows copy = *rows;
    if (evaluation->family->prediction != PREDICTS_LABELS)
        return copy;
    copy.actual_labels = allocate(rows->count, sizeof *copy.actual_labels);
    copy.predicted_labels = allocate(rows->count, sizeof *copy.predicted_labels);
    if (rows->scores)
        classes_from_scores(evaluation, &copy);
    for (size_t i = 0; !rows->scores && i < rows->count; i++) {
        copy.actual_labels[i] = evaluation->classes.of_label[rows->actual_labels[i]];
        copy.predicted_labels[i] = evaluation->classes.of_label[rows->predicted_labels[i]];
    }
    return copy;
}

struct outcome test_paired_rows(const struct evaluation *evaluation, size_t choice,
                                const struct rows *baseline, const struct rows *model,
                                struct effort effort)
{
    struct target target = {&evaluation->choices.list[choice],
                            .class = evaluation->class_of_choice[choice]};
    struct evaluation blank;
    start_blank(&blank, evaluation, (struct targets){&target, 1}, baseline->weights, false);
    struct rows rows[] = {with_classes(evaluation, baseline), with_classes(evaluation, model)};
    struct contender sides[] = {contender_of(&blank, target, &rows[0]),
                                contender_of(&blank, target, &rows[1])};
    struct outcome outcome = duel_test(&(struct duel){
        &blank, target.choice, target.class, {&sides[0], &sides[1]}, .sign = 1, .effort = effort});
    for (size_t side = 0; side < 2; side++) {
        contender_free(&sides[side]);
        if (evaluation->family->prediction == PREDICTS_LABELS) {
            free(rows[side].actual_labels);
            free(rows[side].predicted_labels);
        }
    }
    return outcome;
}
