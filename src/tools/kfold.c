/* Cross-validation folds. */
#include "cli/partition.h"
#include "cli/partition_options.h"

static const struct option_spec output_options[] = {
    {0, "fold", "I", "with --only, the fold to print", set_count,
     offsetof(struct partition_settings, fold), NULL},
    {0, "only", "PART", "print only that fold's train or test part, with no added column", set_role,
     offsetof(struct partition_settings, only), "train,test"},
    {0},
};

int main(int argc, char **argv)
{
    static const struct partition_command command = {
        .name = "mleval-kfold",
        .summary = "Divide a table into cross-validation folds that do not leak.",
        .examples = "mleval-kfold -k 10 --stratify species iris.csv >folds.csv\n"
                    "mleval-kfold --group patient --stratify outcome -o folds visits.csv\n"
                    "mleval-kfold --time date --gap 7 --fold 3 --only train sales.csv\n",
        .scheme_options = fold_options,
        .output_options = output_options,
    };
    return partition_main(&command, argc, argv);
}
