#include "cli/partition.h"

#include "base/parallel.h"
#include "cli/partition_options.h"
#include "cli/partition_summary.h"
#include "cli/program.h"
#include "cli/shared_options.h"
#include "partition/copy.h"

#include <stdlib.h>
#include <unistd.h>

#define SETTING(member) offsetof(struct partition_settings, member)

static const struct option_spec output_options[] = {
    {'o', "output", "DIR", "write each part to a file in DIR", set_string, SETTING(folder.path),
     NULL},
    {0, "force", NULL, "with -o, replace the files of an earlier run", set_flag,
     SETTING(folder.force), NULL},
    {0, "column", "NAME", "the name of the added column", set_string, SETTING(column), NULL},
    {0, "shuffle", NULL, "write the rows in random order", set_flag, SETTING(folder.shuffle), NULL},
    {0},
};

bool set_role(void *target, const char *argument, const struct option_spec *option,
              struct error *error)
{
    enum role *role = target;
    if (!set_choice(role, argument, option, error))
        return false;
    /* Folds have no validation part, so their second choice is the test part. */
    if (*role == ROLE_VALID && !text_is_one_of(text_of(role_name(ROLE_VALID)), option->choices))
        *role = ROLE_TEST;
    return true;
}

static void check_usage(const struct partition_settings *settings)
{
    const struct scheme *scheme = &settings->scheme;
    const char *folder = settings->folder.path;
    bool only = settings->only != ROLES;
    struct error error;
    if (!scheme_check(scheme, &error))
        die_of_usage("%s", error.message);
    if (folder && (!*folder || !strcmp(folder, "-")))
        die_of_usage("-o needs a folder; without -o, rows go to standard output");
    if (only && folder)
        die_of_usage("--only prints one part, so it cannot be used with -o");
    if (only && scheme->repeats > 1)
        die_of_usage("--only prints one part, so it cannot be used with --repeats; vary --seed");
    if (!is_holdout(scheme) && only != (settings->fold != 0))
        die_of_usage("--fold and --only go together, as in --fold 1 --only test");
    if (settings->only == ROLE_VALID && !scheme->valid.amount)
        die_of_usage("--only valid needs --valid");
    if (settings->column && (only || folder))
        die_of_usage("--column names the added column, and %s adds none", only ? "--only" : "-o");
    if (settings->column && !text_trim(text_of(settings->column)).length)
        die_of_usage("--column needs a name");
}

static const char *added_column(const struct partition_settings *settings)
{
    if (settings->folder.path || settings->only != ROLES)
        return NULL;
    return settings->column ? settings->column : is_holdout(&settings->scheme) ? "split" : "fold";
}

static bool check_outputs(const struct partition_settings *settings, const struct table *table,
                          struct error *error)
{
    if (settings->folder.path)
        return folder_check(&settings->folder, table, &settings->scheme, error);
    struct stat status;
    bool to_file = fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode);
    const char *source = to_file ? source_that_is(table, &status) : NULL;
    if (source)
        return fail(error, "%s is both an input and the output", source);
    const char *column = added_column(settings);
    return !column || check_added_columns(table, &settings->scheme, column, error);
}

static bool print_rows(const struct partition_settings *settings, struct plan *plan,
                       struct error *error)
{
    if (settings->fold > plan->folds)
        return fail(error, "--fold %zu: there are only %zu folds", settings->fold, plan->folds);
    struct output output;
    struct route route = {&output, added_column(settings), .shuffles = settings->folder.shuffle};
    if (!route.column)
        route.selection = (struct selection){0, MAXIMUM(settings->fold, 1) - 1, settings->only};
    else if (plan->time_fold_of_part && (plan->scheme->gap || plan->scheme->window))
        buffer_add_string(&plan->warnings,
                          "warning: --gap and --window shape the training parts, which a column "
                          "cannot show; use -o, or --fold with --only\n");
    open_or_die(&output, NULL);
    if (copy_rows(plan, &route, 1, error))
        return output_commit(&output, error);
    output_discard(&output);
    return false;
}

void warn_of_plan(const struct plan *plan)
{
    size_t skipped = plan->census.skipped;
    complain_of_each_line(buffer_text(&plan->warnings));
    if (skipped)
        complain("skipped %zu row%s with a missing value", skipped, skipped == 1 ? "" : "s");
}

static bool partition(struct partition_settings *settings, struct strings files,
                      struct error *error)
{
    const struct scheme *scheme = &settings->scheme;
    bool streams = scheme->hash && !scheme->sample.amount;
    scheme_prepare_input(scheme, &settings->input);
    settings->input.read_twice = !streams || (settings->folder.path && folder_needs_passes(scheme));
    struct table *table = table_open(files.list, files.count, &settings->input, error);
    if (!table)
        return false;
    struct plan plan = {0};
    bool ok = check_outputs(settings, table, error) &&
              (streams ? plan_stream : plan_make)(&plan, table, scheme, error) &&
              (settings->folder.path ? folder_write(&settings->folder, &plan, error)
                                     : print_rows(settings, &plan, error));
    if (ok && isatty(STDERR_FILENO))
        show_part_sizes(&plan);
    if (ok)
        warn_of_plan(&plan);
    plan_free(&plan);
    table_close(table);
    return ok;
}

int partition_main(const struct partition_command *command, int argc, char **argv)
{
    struct partition_settings settings = {
        .scheme = {.test = command->test, .seed = 1},
        .input.jobs = available_cpus(),
        .only = ROLES,
    };
    const struct option_group groups[] = {
        {"Parts", command->scheme_options, &settings.scheme},
        {"Parts", scheme_options, &settings.scheme},
        {"Parts", seed_options, &settings.scheme.seed},
        {"Output", command->output_options, &settings},
        {"Output", output_options, &settings},
        {"Input", table_options, &settings.input},
        {"Input", missing_options, &settings.input},
        {"Input", match_options, &settings.scheme.classes},
        {"General", jobs_options, &settings.input.jobs},
        {0},
    };
    struct strings files =
        parse_command_line(&(struct command){command->name, "[FILE...]", command->summary,
                                             command->examples, groups, NULL},
                           argc, argv);
    check_usage(&settings);
    struct error error;
    if (!partition(&settings, files, &error))
        die(&error);
    free(files.list);
    return EXIT_DONE;
}
