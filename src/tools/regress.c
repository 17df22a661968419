#include "cli/evaluate.h"

int main(int argc, char **argv)
{
    struct evaluate_settings settings = usual_evaluate_settings();
    struct request *request = &settings.request;
    const struct option_group groups[] = {
        {COLUMNS_TITLE, actual_options, request},
        {COLUMNS_TITLE, predicted_options, request},
        SHARED_INPUT_GROUPS(settings),
        {"Metrics", regress_parameter_options, request},
        {"Metrics", approx_options, request},
        SHARED_OUTPUT_GROUPS(settings),
        {0},
    };
    const struct command command = {
        .name = "mleval-regress",
        .operands = "[FILE...]",
        .summary = "Judge predicted numbers by their errors.",
        .examples =
            "mleval-regress predictions.csv\n"
            "mleval-regress -a sales -p forecast --by store -m rmse,wape -f tsv day-*.csv.gz\n"
            "mleval-regress --truth solution.csv --id id --get mae submission.csv\n"
            "mleval-regress -q --require 'r2>=0.8' spark-output/\n",
        .groups = groups,
        .metrics = regress_family.tables,
    };
    return evaluate_files(&regress_family, &settings, parse_command_line(&command, argc, argv));
}
