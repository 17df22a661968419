#include "cli/evaluate.h"
#include "cli/program.h"
#include "compare/verdicts.h"

#include <stdlib.h>
#include <sys/stat.h>

struct settings {
    struct evaluate_settings shared;
    struct contest_rules rules;
    struct strings predicted, scores;
    bool fail_if_worse;
};

#define AT(member) offsetof(struct settings, member)

static const struct option_spec model_options[] = {
    {'p', "predicted", "COL", "the prediction; repeat it for a model in each column", set_strings,
     AT(predicted), NULL},
    {'s', "score", "COL", "the score, or a pattern or list of them; repeat it likewise",
     set_strings, AT(scores), NULL},
    {0, "model", "COL", "each row's model", set_string, AT(rules.model_column), NULL},
    {0, "fold", "COL", "each row's fold, for the corrected resampled t-test", set_string,
     AT(shared.request.fold), NULL},
    {0},
};

static const struct option_spec test_options[] = {
    {'m', "metrics", "METRIC", "the one metric to compare (default: accuracy)", set_string,
     AT(shared.request.get), NULL},
    {0, "baseline", "NAME", "the model that the others are compared with (default: the first)",
     set_string, AT(rules.baseline), NULL},
    {0, "unpaired", NULL, "the models were run on different samples", set_flag, AT(rules.unpaired),
     NULL},
    {0, "alpha", "RATE", "the chance of any false alarm (default: 0.05)", set_fraction,
     AT(rules.alpha), NULL},
    {0, "fail-if-worse", NULL, "exit with 1 if a model is worse, or cannot be compared", set_flag,
     AT(fail_if_worse), NULL},
    {0, "test-ratio", "R", "a fold's test rows over its training rows (default: 1/(folds-1))",
     set_not_negative, AT(rules.test_ratio), NULL},
    {0, "list-metrics", NULL, "explain every metric, and exit", set_flag, AT(shared.list_metrics),
     NULL},
    {0},
};

static bool can_be_read_again(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 &&
           (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

static void finish_settings(struct settings *settings, struct strings operands)
{
    struct request *request = &settings->shared.request;
    struct contest_rules *rules = &settings->rules;
    struct strings columns = settings->scores.count ? settings->scores : settings->predicted;
    request->get = request->get ? request->get : "accuracy";
    request->predicted = settings->predicted.count ? settings->predicted.list[0] : NULL;
    request->score = settings->scores.count ? settings->scores.list[0] : NULL;
    rules->columns = columns.list;
    rules->column_count = columns.count > 1 ? columns.count : 0;
    bool of_files = !rules->column_count && !rules->model_column;
    size_t piped = 0;
    for (size_t i = 0; i < operands.count; i++)
        piped += strcmp(operands.list[i], "-") == 0;

    refuse_if(request->predicted && (request->score || request->has_threshold),
              "give either --predicted or --score");
    refuse_if(
        of_files && operands.count < 2,
        "give two or more models: as files, by repeating --predicted or --score, or with --model");
    refuse_if(piped > 1, "only one model can be standard input");
    refuse_if(rules->column_count && rules->model_column,
              "the models are either columns or values of --model");
    refuse_if(rules->model_column && request->truth, "with --model, the truth must be in each row");
    refuse_if(of_files && request->truth && !can_be_read_again(request->truth),
              "--truth is read once for each model, so it cannot be a pipe");
    refuse_if(rules->unpaired &&
                  (rules->column_count || request->fold || request->truth || request->id),
              "--unpaired models share no rows, so no columns, --fold, --truth or --id");
    refuse_if(rules->test_ratio >= 0 && !request->fold, "--test-ratio needs --fold");
    refuse_if(rules->alpha > 0.5, "--alpha is the chance of a false alarm, such as 0.05");
}

static int check_verdicts(const struct judgement *judgement)
{
    struct buffer failures = {0};
    for (size_t i = 1; i < judgement->count; i++) {
        const struct placing *placing = &judgement->placings[i];
        if (placing->verdict == WORSE || placing->verdict == UNTESTED)
            add_verdict(&failures, judgement, placing);
    }
    int status = failures.length ? EXIT_GATE_FAILED : EXIT_DONE;
    if (failures.length)
        complain_of_each_line(buffer_text(&failures));
    buffer_free(&failures);
    return status;
}

static int compare(struct settings *settings, struct strings operands)
{
    const struct presentation *presentation = &settings->shared.presentation;
    const struct request *request = &settings->shared.request;
    struct contest contest;
    struct error error;
    finish_settings(settings, operands);
    if (!contest_init(&contest, request, &settings->rules, &error) ||
        !contest_read(&contest, operands.list, operands.count, &error) ||
        !contest_settle(&contest, &error))
        die(&error);
    check_resamples(request->resamples, rarest_chance(&contest));
    struct judgement judgement = judge_models(&contest);
    if (presentation->plot) {
        struct figure figure = judgement_figure(&judgement);
        present_figure(presentation, &figure);
        figure_free(&figure);
    }
    struct grid grid = judgement_grid(&judgement);
    present_grid(presentation, &grid, request->input.jobs);
    int status = settings->fail_if_worse ? check_verdicts(&judgement) : EXIT_DONE;
    grid_free(&grid);
    judgement_free(&judgement);
    contest_free(&contest);
    return status;
}

int main(int argc, char **argv)
{
    struct settings settings = {usual_evaluate_settings(),
                                .rules = {.alpha = 0.05, .test_ratio = -1}};
    struct request *request = &settings.shared.request;
    const struct option_group groups[] = {
        {COLUMNS_TITLE, actual_options, request},
        {COLUMNS_TITLE, model_options, &settings},
        {COLUMNS_TITLE, weight_options, request},
        {"Input", truth_options, request},
        {"Input", table_options, &request->input},
        {"Input", missing_options, &request->input},
        {"Test", test_options, &settings},
        {"Metrics", confusion_parameter_options, request},
        {"Metrics", regress_parameter_options, request},
        {"Metrics", calibration_options, request},
        {"Metrics", max_fpr_options, request},
        {"Metrics", top_options, request},
        {"Classes", class_options, &request->classes},
        {"Classes", match_options, &request->classes},
        {"Classes", threshold_options, request},
        {"Output", presentation_options, &settings.shared.presentation},
        {"General", resample_options, request},
        {"General", seed_options, &request->seed},
        {"General", jobs_options, &request->input.jobs},
        {0},
    };
    const struct command command = {
        .name = "mleval-compare",
        .operands = "[FILE...]",
        .summary = "Test whether one model is really better than another.",
        .examples = "mleval-compare -m f1_macro --fail-if-worse production.csv candidate.csv\n"
                    "mleval-compare -m roc_auc -s old_score -s new_score predictions.csv\n"
                    "mleval-compare -m rmse --unpaired yesterday.csv today.csv\n"
                    "mleval-compare --model model --fold fold saved-by-cv.csv\n",
        .groups = groups,
        .metrics = contest_tables,
    };
    struct strings operands = parse_command_line(&command, argc, argv);
    int status = EXIT_DONE;
    if (settings.shared.list_metrics)
        present_metrics(&settings.shared.presentation, contest_tables);
    else
        status = compare(&settings, operands);
    free(settings.predicted.list);
    free(settings.scores.list);
    free(operands.list);
    return status;
}
