#include "cli/evaluate.h"

int main(int argc, char **argv)
{
    struct evaluate_settings settings = usual_evaluate_settings();
    struct request *request = &settings.request;
    const struct option_group groups[] = {
        {COLUMNS_TITLE, actual_options, request},
        {COLUMNS_TITLE, predicted_options, request},
        {COLUMNS_TITLE, score_options, request},
        SHARED_INPUT_GROUPS(settings),
        {"Metrics", confusion_parameter_options, request},
        {"Classes", class_options, &request->classes},
        {"Classes", match_options, &request->classes},
        {"Classes", threshold_options, request},
        {"Output", matrix_options, &settings},
        SHARED_OUTPUT_GROUPS(settings),
        {0},
    };
    const struct command command = {
        .name = "mleval-confusion",
        .operands = "[FILE...]",
        .summary = "Judge predicted classes: the confusion matrix and its metrics.",
        .examples = "mleval-confusion predictions.csv\n"
                    "mleval-confusion -a species -p guess --by site -f tsv iris.csv\n"
                    "mleval-confusion -s probability --threshold 0.3 --get recall scores.csv\n"
                    "mleval-confusion -q --require 'recall:fraud>=0.9' day.csv.gz\n",
        .groups = groups,
        .metrics = confusion_family.tables,
    };
    return evaluate_files(&confusion_family, &settings, parse_command_line(&command, argc, argv));
}
