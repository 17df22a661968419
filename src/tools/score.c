#include "cli/evaluate.h"

int main(int argc, char **argv)
{
    struct evaluate_settings settings = usual_evaluate_settings();
    struct request *request = &settings.request;
    const struct option_group groups[] = {
        {COLUMNS_TITLE, actual_options, request},
        {COLUMNS_TITLE, score_options, request},
        SHARED_INPUT_GROUPS(settings),
        {"Metrics", calibration_options, request},
        {"Metrics", max_fpr_options, request},
        {"Metrics", top_options, request},
        {"Metrics", approx_options, request},
        {"Classes", class_options, &request->classes},
        {"Classes", match_options, &request->classes},
        {"Thresholds", best_options, request},
        {"Thresholds", confusion_parameter_options, request},
        {"Output", curve_options, &settings},
        SHARED_OUTPUT_GROUPS(settings),
        {0},
    };
    const struct command command = {
        .name = "mleval-score",
        .operands = "[FILE...]",
        .summary = "Judge probabilities and scores: log loss, ROC, calibration and thresholds.",
        .examples = "mleval-score predictions.csv\n"
                    "mleval-score -s 'p_*' -m log_loss,roc_auc_ovr classes.csv\n"
                    "mleval-score --curve roc --points 100 -f tsv predictions.csv\n"
                    "mleval-score --best cost --cost-fp 1 --cost-fn 5 validation.csv\n"
                    "mleval-score --best recall --subject-to 'precision>=0.9' validation.csv\n",
        .groups = groups,
        .metrics = threshold_family.tables,
    };
    struct strings operands = parse_command_line(&command, argc, argv);
    return evaluate_files(request->best ? &threshold_family : &score_family, &settings, operands);
}
