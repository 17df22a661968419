#include "eval/intervals.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "eval/resampling.h"
#include "metrics/losses.h"
#include "metrics/residuals.h"
#include "stats/areas.h"
#include "stats/cells.h"
#include "stats/corrected_t.h"
#include "stats/delong.h"
#include "stats/proportions.h"
#include "summary/ranks.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#define AT_BEST_THRESHOLD                                                                          \
    "the threshold was chosen on these rows; use mleval-confusion --threshold --ci on others"

enum { BUCKETS_TO_A_GROUP = 256, CLASSES_WORTH_THREADS = 8 };

enum basis basis_of(const struct choice *choice)
{
    const struct metric *metric = choice->metric;
    bool of_one_class = choice->scope >= SCOPE_POSITIVE && choice->scope <= SCOPE_EACH_CLASS;
    if (metric->of_class || metric->of_confusion)
        return of_one_class ? ON_CLASS_COUNTS : ON_MATRIX;
    if (metric->of_ranking && of_one_class)
        return metric->needs == WALKS(ROC_AREA)           ? ON_AUC
               : metric->needs == WALKS(LARGEST_RATE_GAP) ? ON_PEAK
                                                          : ON_AREA;
    if (metric->of_residuals)
        return metric->needs == KEEPS(KEPT_ERRORS) ? ON_MEDIAN
               : KEEPS_ANY(metric->needs)          ? ON_RESIDUALS
                                                   : ON_MOMENTS;
    return WALKED(metric->needs)                                     ? ON_RANKINGS
           : metric->of_scores && metric->needs & NEEDS(GAPS_BY_BIN) ? ON_BINS
                                                                     : ON_MOMENTS;
}

unsigned needs_of_intervals(const struct evaluation *evaluation)
{
    unsigned needs = 0;
    for (size_t i = 0; i < evaluation->choices.count; i++) {
        const struct choice *choice = &evaluation->choices.list[i];
        enum basis basis = basis_of(choice);
        if (basis == ON_AUC || basis == ON_AREA || basis == ON_PEAK)
            needs |= WHOLE_CURVES;
        if (basis == ON_RESIDUALS)
            needs |= KEEPS(KEPT_ACTUAL) | KEEPS(KEPT_PREDICTED);
    }
    return needs;
}

void start_bucketing(struct evaluation *evaluation)
{
    size_t buckets = evaluation->is_merged         ? evaluation->available_buckets
                     : evaluation->parts.key_count ? BUCKETS_TO_A_GROUP
                                                   : MOST_BUCKETS;
    if (!evaluation->store.ledger.plan.count || !buckets)
        return;
    evaluation->bucketing = (struct bucketing){
        buckets,
        {.width = evaluation->places.width, .positive = evaluation->places.positive},
        evaluation->weighted,
        .seed = evaluation->request->seed};
    bucketing_start(&evaluation->bucketing, &evaluation->store);
}

void plan_intervals(struct interval_plan *plan, const struct request *request)
{
    plan->effort = effort_for(request->confidence, 1 - request->confidence, request->resamples,
                              request->seed, request->input.jobs);
    for (size_t i = 0; i < 2; i++) {
        size_t count = i ? plan->effort.fewer_resamples : plan->effort.resamples;
        snprintf(plan->bootstrap[i], sizeof plan->bootstrap[i], "bootstrap, %zu resamples", count);
        snprintf(plan->studentised[i], sizeof plan->studentised[i],
                 "studentised bootstrap, %zu resamples", count);
    }
}

static struct interval none_because(const char *reason)
{
    return (struct interval){NAN, NAN, NULL, reason};
}

/* An interval of no width would claim a certainty that no sample gives. */
static struct interval interval_of(const struct metric *metric, struct finding finding,
                                   const char *method)
{
    if (!isfinite(finding.low) || !isfinite(finding.high))
        return none_because(TOO_FEW_ROWS);
    double low = fmax(finding.low, metric->low), high = fmin(finding.high, metric->high);
    if (high - low <= 1e-13 * fabs(finding.estimate))
        return none_because("it does not vary at all in these rows");
    return (struct interval){low, high, method, NULL};
}

/* Why no interval is sound for the metric, or NULL. */
static const char *objection_to(const struct request *request, const struct metric *metric)
{
    if (request->best && (metric->of_class || metric->of_confusion || metric->of_summary))
        return AT_BEST_THRESHOLD;
    if (request->approx &&
        (metric->of_residuals ? KEEPS_ANY(metric->needs) : WALKED(metric->needs)))
        return "--approx does not keep the rows that an interval rests on";
    return metric->traits & NO_INTERVAL ? NO_SOUND_INTERVAL : NULL;
}

struct interval interval_of_folds(const struct request *request, const struct metric *metric,
                                  const double *values, size_t count)
{
    if (metric->traits & OF_THE_RUN)
        return none_because(NULL);
    if (objection_to(request, metric))
        return none_because(objection_to(request, metric));
    if (count < 2)
        return none_because(ONE_FOLD);
    struct finding mean =
        corrected_t_test(values, count, kfold_test_ratio(count), request->confidence);
    return interval_of(metric, mean, "corrected t over the folds");
}

/* One section's work. */
struct bounding {
    struct section *section;
    struct evidence evidence;
    struct effort effort;

    /* The results that are left to resample, keyed by basis and class, and where each batch of
     * like keys starts. */
    struct keyed *pending;
    size_t pending_count, *starts, batch_count;
};

static struct finding median_interval(const struct residuals *residuals, double estimate,
                                      double confidence)
{
    struct sample errors = {residuals->kept[KEPT_ERRORS].items, residuals->kept[KEPT_WEIGHTS].items,
                            residuals->kept[KEPT_ERRORS].count, residuals->jobs};
    double total = moments_weight(residuals->moments);
    double rows = errors.weights ? effective_size_of(errors.weights, errors.count, total) : total;
    double reach = critical_value(confidence, INFINITY) / (2 * sqrt(rows)) + 1 / (2 * rows);
    /* So few rows may well all lie on one side of the median. */
    if (pow(2, 1 - rows) > 1 - confidence)
        return (struct finding){estimate, NAN, NAN, NAN};
    return (struct finding){estimate, sample_quantile(errors, fmax(0.5 - reach, DBL_EPSILON)),
                            sample_quantile(errors, fmin(0.5 + reach, 1)), NAN};
}

/* The metric is the AUC stretched to its own range. */
static struct finding auc_interval(const struct bounding *bounding, const struct metric *metric,
                                   const struct result *result)
{
    double range = metric->high - metric->low, auc = (result->value - metric->low) / range;
    struct auc_variance spread = delong_variance(
        &bounding->evidence.summary->scores.rankings[result->class], auc, bounding->effort.jobs);
    struct area_support support = {spread.fewer_rows, .freedom = spread.fewer_rows - 1};
    struct finding found =
        roc_area_interval(auc, spread.variance, 1, support, bounding->effort.confidence);
    return (struct finding){result->value, metric->low + range * found.low,
                            metric->low + range * found.high, NAN};
}

/* Its `trials` are 0 unless the result is a plain proportion of a known effective size. */
static struct value as_proportion(const struct bounding *bounding, const struct choice *choice,
                                  uint32_t class)
{
    bool weighted = bounding->evidence.evaluation->weighted;
    if (basis_of(choice) >= ON_RANKINGS || (weighted && basis_of(choice) > ON_CLASS_COUNTS))
        return undefined(NULL);
    struct value share = measure(bounding->evidence.summary, choice, class);
    if (weighted && share.trials > 0)
        share.trials = effective_trials(share, measure(&bounding->evidence.squared, choice, class));
    return share;
}

/* False if the result needs resampling. */
static bool bound_directly(const struct bounding *bounding, const struct result *result,
                           struct interval *interval)
{
    const struct choice *choice = &bounding->evidence.evaluation->choices.list[result->choice];
    const struct metric *metric = choice->metric;
    const char *objection = objection_to(bounding->evidence.evaluation->request, metric);
    double confidence = bounding->effort.confidence;
    struct value share = as_proportion(bounding, choice, result->class);
    if (metric->traits & OF_THE_RUN || isnan(result->value))
        *interval = none_because(result->reason);
    else if (objection)
        *interval = none_because(objection);
    else if (share.trials > 0)
        *interval =
            interval_of(metric, wilson_interval(share.number, share.trials, confidence), "Wilson");
    else if (basis_of(choice) == ON_AUC)
        *interval = interval_of(metric, auc_interval(bounding, metric, result), "DeLong");
    else if (basis_of(choice) == ON_MEDIAN)
        *interval = interval_of(
            metric,
            median_interval(&bounding->evidence.summary->residuals, result->value, confidence),
            "order statistics");
    else
        return false;
    return true;
}

static void bound_batch(const struct bounding *bounding, size_t batch, struct effort effort)
{
    const struct keyed *pending = bounding->pending + bounding->starts[batch];
    struct targets targets = {.count = bounding->starts[batch + 1] - bounding->starts[batch]};
    targets.list = allocate(targets.count, sizeof *targets.list);
    for (size_t i = 0; i < targets.count; i++) {
        const struct result *result = &bounding->section->results[pending[i].index];
        targets.list[i] =
            (struct target){&bounding->evidence.evaluation->choices.list[result->choice],
                            result->class,
                            {.estimate = result->value}};
    }
    const char *method = bound_by_resampling(&bounding->evidence, targets, &effort);
    for (size_t i = 0; i < targets.count; i++)
        bounding->section->intervals[pending[i].index] =
            interval_of(targets.list[i].choice->metric, targets.list[i].finding, method);
    free(targets.list);
}

static bool is_of_a_class(const struct bounding *bounding, size_t batch)
{
    return (uint32_t)bounding->pending[bounding->starts[batch]].key != NO_CLASS;
}

static void bound_class_batch(void *context, size_t batch)
{
    const struct bounding *bounding = context;
    struct effort effort =
        effort_shared(bounding->effort, summary_class_count(bounding->evidence.summary));
    effort.jobs = bounding->batch_count < CLASSES_WORTH_THREADS ? effort.jobs : 1;
    if (is_of_a_class(bounding, batch))
        bound_batch(bounding, batch, effort);
}

static void bound_pending(struct bounding *bounding)
{
    sort_keyed(bounding->pending, bounding->pending_count, 1);
    bounding->starts = allocate(bounding->pending_count + 1, sizeof *bounding->starts);
    for (size_t i = 0; i < bounding->pending_count; i++)
        if (!i || bounding->pending[i].key != bounding->pending[i - 1].key)
            bounding->starts[bounding->batch_count++] = i;
    bounding->starts[bounding->batch_count] = bounding->pending_count;
    for (size_t batch = 0; batch < bounding->batch_count; batch++)
        if (!is_of_a_class(bounding, batch))
            bound_batch(bounding, batch, bounding->effort);
    parallel_for(bounding->batch_count < CLASSES_WORTH_THREADS ? 1 : bounding->effort.jobs,
                 bounding->batch_count, bound_class_batch, bounding);
    free(bounding->starts);
}

/* Each group has draws of its own, or their luck would make all intervals too wide or too narrow.
 */
static uint64_t seed_of_section(uint64_t seed, const struct section *section, size_t key_count)
{
    for (const struct key *key = section->keys; key_count--; key++)
        if (key->kind == KEY_TEXT)
            seed = XXH3_64bits_withSeed(key->text.data, key->text.length, seed);
    return seed;
}

void add_intervals(struct section *section, const struct evaluation *evaluation,
                   const struct interval_plan *plan, const struct summary *summary,
                   struct part_list parts, size_t peers, unsigned jobs)
{
    struct bounding bounding = {section,
                                {evaluation, plan, summary, .parts = parts},
                                .effort = effort_shared(plan->effort, peers)};
    bounding.effort.jobs = jobs;
    bounding.effort.seed = seed_of_section(plan->effort.seed, section, evaluation->parts.key_count);
    if (summary->confusion.classes)
        bounding.evidence.squared.confusion = squared_confusion(&summary->confusion);
    bounding.pending = allocate(section->count, sizeof *bounding.pending);
    section->intervals = allocate(section->count, sizeof *section->intervals);
    for (size_t i = 0; i < section->count; i++) {
        const struct result *result = &section->results[i];
        uint64_t basis = basis_of(&evaluation->choices.list[result->choice]);
        if (!bound_directly(&bounding, result, &section->intervals[i]))
            bounding.pending[bounding.pending_count++] =
                (struct keyed){basis << 32 | result->class, {i}};
    }
    bound_pending(&bounding);
    free(bounding.pending);
    confusion_free(&bounding.evidence.squared.confusion);
}
