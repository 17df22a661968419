/* Train, validation and test parts. */
#include "cli/partition.h"
#include "cli/partition_options.h"

static const struct option_spec output_options[] = {
    {0, "only", "PART", "print only train, valid or test, with no added column", set_role,
     offsetof(struct partition_settings, only), "train,valid,test"},
    {0},
};

int main(int argc, char **argv)
{
    static const struct partition_command command = {
        .name = "mleval-split",
        .summary = "Divide a table into train, validation and test parts that do not leak.",
        .examples = "mleval-split --test 20% --stratify species -o parts iris.csv\n"
                    "mleval-split --test 0.1 --valid 0.1 --group patient visits.csv\n"
                    "mleval-split --time date --only test sales.csv\n"
                    "zcat events.csv.gz | mleval-split --hash user --only train\n",
        .scheme_options = holdout_options,
        .output_options = output_options,
        .test = {34, 100},
    };
    return partition_main(&command, argc, argv);
}
