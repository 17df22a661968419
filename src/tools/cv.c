/* Runs any model commands through shared folds, and ranks them. */
#include "cli/cv.h"
#include "cli/partition_options.h"
#include "cli/program.h"
#include "cli/shared_options.h"
#include "report/notation.h"

#include <stdlib.h>

static bool set_model(void *target, const char *argument, const struct option_spec *option,
                      struct error *error)
{
    (void)option;
    struct race *race = target;
    struct text command = text_of(argument), name;
    text_next_item(&command, '=', &name);
    name = text_trim(name);
    if (!name.length || !text_trim(command).length)
        return fail(error, "\"%s\" is not NAME=COMMAND", argument);
    if (is_bracketed_name(name))
        return fail(error, "the name %.*s is taken", TEXT_SHOWN(name));
    for (size_t i = 0; i < race->count; i++)
        if (text_equal(race->models[i].name.text, name))
            return fail(error, "two models are named \"%.*s\"", TEXT_SHOWN(name));
    race_enter(race, text_key(name), command.data);
    return true;
}

#define AT(member) offsetof(struct cv_settings, member)

static const struct option_spec model_options[] = {
    {'a', "actual", "COL", "the column to predict (default: actual, label, target, y...)",
     set_string, AT(common.request.actual), NULL},
    {'M', "model", "NAME=COMMAND",
     "a shell command that learns from $MLEVAL_TRAIN and prints a line for each row of "
     "$MLEVAL_TEST; repeatable",
     set_model, AT(race), NULL},
    {0, "timeout", "SECONDS", "fail a model that takes longer on one fold", set_positive,
     AT(race.timeout), NULL},
    {0},
};

static const struct option_spec own_fold_options[] = {
    {0, "holdout", "SIZE", "test once, on this fraction, percentage or number of rows", set_size,
     AT(scheme.test), NULL},
    {0, "no-stratify", NULL, "do not stratify by the target's classes", set_flag, AT(plain), NULL},
    {0, "shuffle", NULL, "mix the training rows too, and not only the test rows", set_flag,
     AT(race.shuffles), NULL},
    {0, "keep-order", NULL, "leave the test rows in the order of the input", set_flag,
     AT(race.keeps_order), NULL},
    {0},
};

static const struct option_spec judging_options[] = {
    {'m', "metrics", "METRIC,...", "report these; the first ranks (default: accuracy or rmse)",
     set_list, AT(common.request.metrics), NULL},
    {'g', "get", "METRIC", "print only the best model's mean", set_string, AT(common.request.get),
     NULL},
    {0, "list-metrics", NULL, "explain every metric, and exit", set_flag, AT(common.list_metrics),
     NULL},
    {0, "require", "METRIC>=X", "exit with 1 unless the best model's mean meets this; repeatable",
     set_gate, AT(common.request.gates), NULL},
    {0, "train-score", NULL, "also score the training rows, in a second run", set_flag,
     AT(race.scores_training), NULL},
    {0},
};

static const struct option_spec saving_options[] = {
    {0, "predictions", "FILE", "save every out-of-fold prediction", set_destination,
     AT(predictions), NULL},
    {0},
};

int main(int argc, char **argv)
{
    struct cv_settings settings = {.common = usual_evaluate_settings(), .scheme.seed = 1};
    struct request *request = &settings.common.request;
    const struct option_group groups[] = {
        {"Models", model_options, &settings},
        {"Folds", fold_options, &settings.scheme},
        {"Folds", own_fold_options, &settings},
        {"Folds", scheme_options, &settings.scheme},
        {"Folds", seed_options, &settings.scheme.seed},
        {"Metrics", judging_options, &settings},
        {"Metrics", threshold_options, request},
        {"Metrics", confusion_parameter_options, request},
        {"Metrics", max_fpr_options, request},
        {"Metrics", top_options, request},
        {"Metrics", regress_parameter_options, request},
        {"Classes", class_options, &request->classes},
        {"Classes", match_options, &request->classes},
        {"Input", table_options, &request->input},
        {"Input", missing_options, &request->input},
        {"Output", saving_options, &settings},
        {"Output", presentation_options, &settings.common.presentation},
        {"General", jobs_options, &request->input.jobs},
        {0},
    };
    const struct command command = {
        .name = "mleval-cv",
        .operands = "-M NAME=COMMAND... [FILE...]",
        .summary = "Run any models through the same folds, and rank them.",
        .examples =
            "mleval-cv -a species -M knn=./knn.sh -M svm=./svm.sh iris.csv\n"
            "mleval-cv -a price -m rmse,r2 --sample 5000 -M gbm='python3 gbm.py' sales.csv\n"
            "mleval-cv -m roc_auc --group patient --require 'roc_auc>=0.9' "
            "--predictions oof.csv -M new=./fit visits.csv\n",
        .groups = groups,
        .metrics = cv_metrics,
    };
    struct strings operands = parse_command_line(&command, argc, argv);
    int status = cross_validate(&settings, operands);
    evaluate_settings_free(&settings.common);
    free(operands.list);
    return status;
}
