#include "cli/evaluate.h"
#include "cli/program.h"
#include "partial/merging.h"
#include "partial/settings.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct option_spec expect_options[] = {
    {0, "expect", "N", "fail unless exactly N original summaries went in", set_count, 0, NULL},
    {0},
};

static int merge(struct evaluate_settings *settings, struct strings operands, size_t expected)
{
    struct merging merging = {.request = &settings->request};
    struct error error;
    prepare_to_conclude(settings);
    if (settings->view || settings->request.best)
        settings->request.command =
            settings->view == &matrix_view ? confusion_family.name : score_family.name;
    if (!merging_read(&merging, operands.list, operands.count, &error) ||
        !merging_finish(&merging, &error))
        die(&error);
    if (expected && merging.summaries != expected) {
        error_set(&error, "--expect %zu: the number of summaries is %" PRIu64, expected,
                  merging.summaries);
        die(&error);
    }
    int status = conclude(&merging.evaluation, merging.summaries, settings);
    merging_free(&merging);
    return status;
}

int main(int argc, char **argv)
{
    static const struct metric *const tables[] = {
        run_metrics,       confusion_metrics, class_metrics,
        threshold_metrics, regress_metrics,   residual_doubts,
        SCORE_TABLES,      ranking_doubts,    NULL};
    struct evaluate_settings settings = usual_evaluate_settings();
    struct request *request = &settings.request;
    size_t expected = 0;
    const struct option_group groups[] = {
        {"Summaries", expect_options, &expected},
        {"Summaries", partial_options, request},
        {"Metrics", metric_options, &settings},
        {"Metrics", confusion_parameter_options, request},
        {"Metrics", max_fpr_options, request},
        {"Classes", class_options, &request->classes},
        {"Classes", match_options, &request->classes},
        {"Thresholds", best_options, request},
        {"Output", matrix_options, &settings},
        {"Output", curve_options, &settings},
        {"Output", presentation_options, &settings.presentation},
        {"General", resample_options, request},
        {"General", seed_options, &request->seed},
        {"General", jobs_options, &request->input.jobs},
        {0},
    };
    const struct command command = {
        .name = "mleval-merge",
        .operands = "[FILE...]",
        .summary = "Combine the summaries that --partial prints into one report.",
        .examples = "parallel mleval-score --partial ::: part-*.csv | mleval-merge --expect 64\n"
                    "mleval-merge -m rmse,r2 -f tsv monday.summary tuesday.summary\n"
                    "mleval-merge --partial -o week.summary days/\n"
                    "mleval-merge -q --require 'roc_auc>=0.9' summaries/\n",
        .groups = groups,
        .metrics = tables,
    };
    forget_settings(request);
    struct strings operands = parse_command_line(&command, argc, argv);
    int status = EXIT_DONE;
    if (settings.list_metrics)
        present_metrics(&settings.presentation, tables);
    else
        status = merge(&settings, operands, expected);
    evaluate_settings_free(&settings);
    free(operands.list);
    return status;
}
