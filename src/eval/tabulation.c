#include "eval/tabulation.h"

#include "base/progress.h"
#include "metrics/measure.h"

#include <stdlib.h>

enum { LOOKAHEAD = 4 };

struct work {
    struct tabulation *tabulation;
    const struct evaluation *evaluation;
    double *weights; /* of each section, if there are folds */
};

static size_t result_count(const struct choice *choice, const struct summary *summary)
{
    return choice->scope == SCOPE_EACH_CLASS ? summary_class_count(summary) : 1;
}

static void fill_section(struct section *section, const struct evaluation *evaluation,
                         const struct summary *summary)
{
    const struct choices *choices = &evaluation->choices;
    section->rows = summary->totals.rows;
    for (size_t i = 0; i < choices->count; i++)
        section->count += result_count(&choices->list[i], summary);
    struct result *result = section->results = allocate(section->count, sizeof *result);
    for (uint32_t i = 0; i < choices->count; i++) {
        const struct choice *choice = &choices->list[i];
        for (size_t place = 0; place < result_count(choice, summary); place++) {
            uint32_t class = choice->scope == SCOPE_EACH_CLASS ? summary_class(summary, place)
                                                               : evaluation->class_of_choice[i];
            struct value value = measure(summary, choice, class);
            *result++ = (struct result){i, class, value.number, value.reason};
        }
    }
}

static void tabulate_slice(void *context, size_t slice, unsigned jobs)
{
    const struct work *work = context;
    struct tabulation *tabulation = work->tabulation;
    struct part_list later =
        tabulation->slices.list[MINIMUM(slice + LOOKAHEAD, tabulation->slices.count - 1)].parts;
    if (later.count)
        ledger_fetch(&work->evaluation->store.ledger, later.parts[0]);
    struct summary summary =
        evaluation_summarise(work->evaluation, tabulation->slices.list[slice].parts, jobs);
    fill_section(&tabulation->report.sections[slice], work->evaluation, &summary);
    if (tabulation->report.confidence > 0)
        add_intervals(&tabulation->report.sections[slice], work->evaluation, &tabulation->plan,
                      &summary, tabulation->slices.list[slice].parts,
                      slice + 1 == tabulation->slices.count ? 1 : tabulation->slices.count, jobs);
    if (work->weights)
        work->weights[slice] = summary.totals.weight;
    if (slice + 1 == tabulation->slices.count)
        tabulation->whole = summary;
    else
        summary_free(&summary);
}

/* A fold's value for one of the pooled results. `next` moves through the fold's own results, which
 * lack those of the classes that the fold lacks. */
static struct value value_in_fold(const struct work *work, size_t fold, size_t *next,
                                  const struct result *pooled)
{
    const struct report *report = &work->tabulation->report;
    const struct section *section = &report->sections[fold];
    const struct result *own = &section->results[*next];
    if (*next < section->count && own->choice == pooled->choice && own->class == pooled->class) {
        ++*next;
        return (struct value){own->value, .reason = own->reason};
    }
    struct class_counts absent = {.tn = work->weights[fold],
                                  .parameters = &work->evaluation->request->parameters};
    return report->choices[pooled->choice].metric->of_class(&absent);
}

static void describe_spread(const double *values, size_t count, struct result *mean,
                            struct result *sd)
{
    struct sum sum = {0}, squares = {0};
    for (size_t i = 0; i < count; i++)
        sum_add(&sum, values[i] - values[0]);
    double shift = sum_value(sum) / (double)count;
    for (size_t i = 0; i < count; i++)
        sum_add(&squares, (values[i] - values[0] - shift) * (values[i] - values[0] - shift));
    mean->value = count ? values[0] + shift : NAN;
    sd->value = count > 1 ? sqrt(sum_value(squares) / (double)(count - 1)) : NAN;
    sd->reason = mean->reason;
    if (!isfinite(sd->value) && !sd->reason)
        *sd = (struct result){sd->choice, sd->class, NAN, count > 1 ? TOO_LARGE : ONE_FOLD};
}

/* The folds are the sections from `first` up to `mean`; the deviation and the pooled rows follow.
 */
static void summarise_folds(const struct work *work, size_t first, size_t mean)
{
    struct section *sections = work->tabulation->report.sections, *pooled = &sections[mean + 2];
    size_t folds = mean - first;
    for (struct section *section = &sections[mean]; section < pooled; section++) {
        section->rows = pooled->rows;
        section->count = pooled->count;
        section->results = duplicate(pooled->results, pooled->count, sizeof *pooled->results);
        if (pooled->intervals)
            section->intervals = allocate(pooled->count, sizeof *section->intervals);
    }
    size_t *next = allocate_zeroed(folds, sizeof *next);
    double *values = allocate(folds, sizeof *values);
    for (size_t i = 0; i < pooled->count; i++) {
        struct result *result = &sections[mean].results[i];
        result->reason = folds ? NULL : NO_WEIGHT;
        for (size_t fold = 0; fold < folds; fold++) {
            struct value value =
                value_in_fold(work, first + fold, &next[fold], &pooled->results[i]);
            values[fold] = value.number;
            result->reason = value.reason ? UNDEFINED_IN_A_FOLD : result->reason;
        }
        describe_spread(values, folds, result, &sections[mean + 1].results[i]);
        if (!pooled->intervals)
            continue;
        const struct report *report = &work->tabulation->report;
        sections[mean].intervals[i] = interval_of_folds(
            work->evaluation->request, report->choices[result->choice].metric, values, folds);
        sections[mean + 1].intervals[i] = (struct interval){NAN, NAN, NULL, NULL};
    }
    free(values);
    free(next);
}

static struct report empty_report(const struct evaluation *evaluation, size_t section_count)
{
    return (struct report){
        .command = evaluation->family->name,
        .used = evaluation->used,
        .used_count = evaluation->used_count,
        .key_names = evaluation->parts.names,
        .key_count = evaluation->parts.key_count,
        .has_folds = evaluation->parts.has_folds,
        .weighted = evaluation->weighted,
        .choices = evaluation->choices.list,
        .choice_count = evaluation->choices.count,
        .class_names = evaluation->classes.names,
        .class_count = evaluation->classes.count,
        .positive = evaluation->classes.positive,
        .confidence = evaluation->request->confidence,
        .sections = allocate_zeroed(section_count, sizeof(struct section)),
        .section_count = section_count,
    };
}

void tabulate(struct tabulation *tabulation, const struct evaluation *evaluation)
{
    unsigned jobs = evaluation_jobs(evaluation);
    struct slices *slices = &tabulation->slices;
    struct report *report = &tabulation->report;
    *slices = slices_of(&evaluation->parts, jobs);
    *report = empty_report(evaluation, slices->count);
    struct work work = {tabulation, evaluation,
                        report->has_folds ? allocate(slices->count, sizeof(double)) : NULL};
    if (report->confidence > 0) {
        plan_intervals(&tabulation->plan, evaluation->request);
        progress_begin("resamples", 0);
    }
    for (size_t slice = 0; slice < slices->count; slice++)
        report->sections[slice].keys = slice_keys(slices, slice);
    slices_for_each(slices, jobs, tabulate_slice, &work);
    for (size_t slice = 0, first = 0; slice < slices->count; slice++) {
        enum slice_kind kind = slices->list[slice].kind;
        report->sections[slice].gated = kind == (report->has_folds ? MEAN_SLICE : POOLED_SLICE);
        if (kind == MEAN_SLICE)
            summarise_folds(&work, first, slice);
        else if (kind == POOLED_SLICE)
            first = slice + 1;
    }
    free(work.weights);
    if (evaluation->family->remark)
        evaluation->family->remark(evaluation, &tabulation->whole, report);
}

void tabulation_free(struct tabulation *tabulation)
{
    struct report *report = &tabulation->report;
    for (size_t i = 0; i < report->section_count; i++) {
        free(report->sections[i].results);
        free(report->sections[i].intervals);
    }
    free(report->sections);
    buffer_free(&report->notes);
    slices_free(&tabulation->slices);
    summary_free(&tabulation->whole);
}
