#include "cli/evaluate_options.h"

#include "base/parallel.h"
#include "cli/program.h"
#include "stats/effort.h"

#include <stdlib.h>

struct evaluate_settings usual_evaluate_settings(void)
{
    return (struct evaluate_settings){
        .request = {.input.jobs = available_cpus(), .parameters = USUAL_PARAMETERS, .seed = 1},
        .min_rows = 1};
}

void evaluate_settings_free(struct evaluate_settings *settings)
{
    struct request *request = &settings->request;
    buffer_free(&request->by);
    buffer_free(&request->metrics);
    free(request->gates.list);
    free(request->constraints.list);
}

void refuse_if(bool condition, const char *message)
{
    if (condition)
        die_of_usage("%s", message);
}

void check_resamples(size_t resamples, double rarest)
{
    enum { MOST_RESAMPLES = 10000000 };
    if (resamples > MOST_RESAMPLES || 5 * least_resamples(rarest) > MOST_RESAMPLES)
        die_of_usage("this would take more than the limit of 10,000,000 resamples");
    if (resamples && resamples < least_resamples(rarest))
        die_of_usage("--resamples: it takes at least %zu to tell a chance of %.3g",
                     least_resamples(rarest), rarest);
}

void finish_evaluate_settings(struct evaluate_settings *settings)
{
    struct request *request = &settings->request;
    refuse_if(request->get && request->metrics.length, "give either --get or --metrics");
    refuse_if(request->get && settings->presentation.format &&
                  settings->presentation.format != &tsv_format,
              "--get prints a bare value as TSV would, in no other --format");
    refuse_if(settings->view && (request->get || request->metrics.length || request->best),
              "--matrix and --curve print a table in place of the metrics");
    refuse_if(request->predicted && (request->score || request->has_threshold),
              "give either --predicted or --score");
    refuse_if(request->constraints.count && !request->best, "--subject-to needs --best");
    refuse_if(request->points && !settings->view, "--points thins a --curve");
    refuse_if(request->points == 1, "--points: a curve has at least 2");
    for (size_t i = 0; i < request->gates.count; i++)
        refuse_if(request->gates.list[i].end != GATE_VALUE && request->confidence == 0,
                  "--require: an interval's end needs --ci");
    refuse_if(request->resamples && request->confidence == 0, "--resamples needs --ci");
    refuse_if(request->confidence > 0 && settings->view && !request->gates.count,
              "--ci: --matrix and --curve have no intervals");
    check_resamples(request->resamples, 1 - request->confidence);
    request->only_extra = settings->view;
    request->extra_needs |= settings->view ? settings->view->needs : 0;
    if (request->get)
        settings->presentation.format = &bare_format;
}

/* A list may come in several pieces. */
bool set_list(void *target, const char *argument, const struct option_spec *option,
              struct error *error)
{
    (void)option;
    struct buffer *list = target;
    if (list->length)
        buffer_add_byte(list, ',');
    buffer_add_string(list, argument);
    return *argument || fail(error, "the list is empty");
}

bool set_gate(void *target, const char *argument, const struct option_spec *option,
              struct error *error)
{
    (void)option;
    struct gates *gates = target;
    RESERVE(gates->list, gates->capacity, gates->count + 1);
    return gate_parse(&gates->list[gates->count++], argument, error);
}

static bool set_threshold(void *target, const char *argument, const struct option_spec *option,
                          struct error *error)
{
    struct request *request = target;
    request->has_threshold = true;
    return set_number(&request->parameters.threshold, argument, option, error);
}

static bool set_confidence(void *target, const char *argument, const struct option_spec *option,
                           struct error *error)
{
    const double *level = target;
    return (set_number(target, argument ? argument : "0.95", option, error) && *level >= 0.5 &&
            *level <= 0.99999) ||
           fail(error, "\"%s\" is not a level from 0.5 to 0.99999, such as 0.95", argument);
}

static bool set_matrix(void *target, const char *argument, const struct option_spec *option,
                       struct error *error)
{
    (void)argument, (void)option, (void)error;
    *(const struct view **)target = &matrix_view;
    return true;
}

static bool set_curve(void *target, const char *argument, const struct option_spec *option,
                      struct error *error)
{
    unsigned place;
    if (!set_choice(&place, argument, option, error))
        return false;
    *(const struct view **)target = curve_views[place];
    return true;
}

#define AT(member) offsetof(struct request, member)

const struct option_spec actual_options[] = {
    {'a', "actual", "COL", "the truth (default: actual, truth, y_true, label...)", set_string,
     AT(actual), NULL},
    {0},
};

const struct option_spec predicted_options[] = {
    {'p', "predicted", "COL", "the prediction (default: predicted, prediction, y_pred...)",
     set_string, AT(predicted), NULL},
    {0},
};

const struct option_spec score_options[] = {
    {'s', "score", "COL",
     "the positive class's score, or one for each class: a pattern such as 'p_*', a list, or a "
     "column of vectors",
     set_string, AT(score), NULL},
    {0},
};

const struct option_spec weight_options[] = {
    {'w', "weight", "COL", "each row's weight, 0 or more", set_string, AT(weight), NULL},
    {0},
};

const struct option_spec grouping_options[] = {
    {'b', "by", "COL,...", "also report each segment", set_list, AT(by), NULL},
    {0, "fold", "COL", "also report each fold, and their mean and deviation", set_string, AT(fold),
     NULL},
    {0},
};

const struct option_spec truth_options[] = {
    {'t', "truth", "FILE", "take the truth from FILE, row for row", set_string, AT(truth), NULL},
    {0, "id", "COL", "pair the files' rows by this column instead", set_string, AT(id), NULL},
    {0},
};

const struct option_spec threshold_options[] = {
    {0, "threshold", "T", "predict the positive class where the score is at least T (default: 0.5)",
     set_threshold, 0, NULL},
    {0},
};

const struct option_spec confusion_parameter_options[] = {
    {0, "beta", "B", "recall's weight in fbeta (default: 1)", set_positive, AT(parameters.beta),
     NULL},
    {0, "zero-division", "WHAT", "what a class's 0/0 counts as in averages: 0 (default), 1 or skip",
     set_choice, AT(parameters.zero_division), "0,1,skip"},
    {0},
};

const struct option_spec regress_parameter_options[] = {
    {0, "delta", "D", "where huber turns from squared to linear (default: 1)", set_positive,
     AT(parameters.delta), NULL},
    {0, "quantile", "Q", "the quantile that pinball judges (default: 0.5)", set_fraction,
     AT(parameters.quantile), NULL},
    {0, "power", "P", "the power of the Tweedie deviance (default: 1.5)", set_number,
     AT(parameters.power), NULL},
    {0},
};

const struct option_spec calibration_options[] = {
    {0, "bins", "N", "equal-width bins for ece and calibration (default: 10)", set_count,
     AT(parameters.bins), NULL},
    {0},
};

const struct option_spec max_fpr_options[] = {
    {0, "max-fpr", "RATE", "where partial_auc ends (default: 0.1)", set_positive,
     AT(parameters.max_fpr), NULL},
    {0},
};

const struct option_spec top_options[] = {
    {0, "top", "K", "the guesses that top_k_accuracy allows (default: 2)", set_count,
     AT(parameters.top), NULL},
    {0},
};

const struct option_spec resample_options[] = {
    {0, "resamples", "N", "the bootstrap's draws (default: 2000, or fewer where each is slow)",
     set_count, AT(resamples), NULL},
    {0},
};

const struct option_spec best_options[] = {
    {0, "best", "METRIC",
     "find the threshold that is best by f1, accuracy, youden, mcc, cost or another metric of "
     "classes",
     set_string, AT(best), NULL},
    {0, "subject-to", "METRIC>=X", "only among thresholds that meet this; repeatable", set_gate,
     AT(constraints), NULL},
    {0, "cost-fp", "C", "the cost of a false positive (default: 1)", set_not_negative,
     AT(parameters.cost_fp), NULL},
    {0, "cost-fn", "C", "the cost of a false negative (default: 1)", set_not_negative,
     AT(parameters.cost_fn), NULL},
    {0},
};

#undef AT
#define AT(member) offsetof(struct evaluate_settings, member)

const struct option_spec metric_options[] = {
    {'m', "metrics", "METRIC,...", "report these, or all", set_list, AT(request.metrics), NULL},
    {'g', "get", "METRIC", "print only this value", set_string, AT(request.get), NULL},
    {0, "ci", "[LEVEL]", "give each metric a confidence interval (default level: 0.95)",
     set_confidence, AT(request.confidence), NULL},
    {0, "list-metrics", NULL, "explain every metric, and exit", set_flag, AT(list_metrics), NULL},
    {0, "require", "METRIC>=X",
     "exit with 1 unless this holds; also with <, <=, > or ==; repeatable", set_gate,
     AT(request.gates), NULL},
    {0, "min-rows", "N", "exempt smaller segments from --require (default: 1)", set_whole,
     AT(min_rows), NULL},
    {0},
};

const struct option_spec matrix_options[] = {
    {0, "matrix", NULL, "print only the matrix's non-zero cells, one to a row", set_matrix,
     AT(view), NULL},
    {0},
};

const struct option_spec curve_options[] = {
    {0, "curve", "CURVE", "print only this table: roc, pr, det, calibration, lift or thresholds",
     set_curve, AT(view), CURVE_NAMES},
    {0, "points", "N", "thin the curve to at most N points", set_count, AT(request.points), NULL},
    {0},
};
