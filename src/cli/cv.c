#include "cli/cv.h"

#include "cli/partition_options.h"
#include "cli/program.h"
#include "cv/display.h"
#include "cv/predictions.h"
#include "report/notation.h"

#include <unistd.h>

static void check_usage(struct cv_settings *settings)
{
    const struct presentation *presentation = &settings->common.presentation;
    if (!settings->race.count)
        die_of_usage("name at least one model, as in -M knn=./knn.sh");
    if (settings->race.shuffles && settings->race.keeps_order)
        die_of_usage("give either --shuffle or --keep-order");
    if (settings->predictions && !strcmp(settings->predictions, "-") && !presentation->quiet &&
        !presentation->output)
        die_of_usage("--predictions - takes standard output, so add -q or -o FILE");
    finish_evaluate_settings(&settings->common);
}

static void present_best_mean(const struct presentation *presentation, const struct mark *mark)
{
    struct output output;
    if (presentation->quiet && !presentation->output)
        return;
    open_or_die(&output, presentation->output);
    add_value(&output.pending, mark->mean, GRID_NUMBERS, (int)presentation->digits);
    buffer_add_byte(&output.pending, '\n');
    commit_or_die(&output);
}

static void present_standings(const struct cv_settings *settings, const struct standings *standings)
{
    const struct presentation *presentation = &settings->common.presentation;
    if (settings->predictions && standings->leader) {
        struct output output;
        open_or_die(&output, settings->predictions);
        save_predictions(&output, standings);
        commit_or_die(&output);
    }
    if (presentation->plot) {
        struct figure figure = standings_figure(standings);
        present_figure(presentation, &figure);
        figure_free(&figure);
    }
    if (!settings->common.request.get) {
        struct grid grid = standings_grid(standings);
        present_grid(presentation, &grid, settings->common.request.input.jobs);
        grid_free(&grid);
    } else if (standings->leader) {
        present_best_mean(presentation, standings->leader->model->cards[TEST_SIDE].marks);
    }
}

static bool passes_gates(const struct model *model)
{
    struct buffer failures = {0};
    bool passes = scorecard_passes(&model->cards[TEST_SIDE], &failures);
    struct text lines = buffer_text(&failures);
    for (struct text line; text_next_item(&lines, '\n', &line) && line.length;)
        complain("the best model, \"%.*s\", %.*s", TEXT_SHOWN(model->name.text), (int)line.length,
                 line.data);
    buffer_free(&failures);
    return passes;
}

static void show_failure(struct model *model)
{
    if (model->failure.length && !model->failure_is_shown)
        complain_of_each_line(buffer_text(&model->failure));
    model->failure_is_shown = true;
}

static bool has_ranking(const struct standings *standings)
{
    if (!standings->count || !isnan(standings_mark(standings, 0, TEST_SIDE, 0)->mean))
        return true;
    complain("%.*s is undefined in some fold for every model, so it ranks none; choose another "
             "metric, or fewer folds",
             TEXT_SHOWN(standings->metrics.texts[0]));
    return false;
}

static int conclude_race(const struct cv_settings *settings, const struct problem *problem)
{
    const struct race *race = &settings->race;
    struct standings standings;
    standings_make(&standings, race, problem);
    for (size_t i = 0; i < race->count; i++)
        show_failure(&race->models[i]);
    present_standings(settings, &standings);
    bool passed = !standings.leader || passes_gates(standings.leader->model);
    bool is_ranked = has_ranking(&standings) && standings.count == race->count;
    standings_free(&standings);
    return !is_ranked ? EXIT_TROUBLE : passed ? EXIT_DONE : EXIT_GATE_FAILED;
}

static int hold_race(struct cv_settings *settings, struct problem *problem, struct strings operands)
{
    struct error error;
    check_usage(settings);
    if (!problem_pose(problem, &settings->common.request, settings->scheme, settings->plain,
                      operands.list, operands.count, &error))
        die(&error);
    warn_of_plan(problem->folds.plan);
    settings->race.keeps_guesses = settings->predictions != NULL;
    /* A person wants to know at once. A log gets the failures in an order that never varies. */
    settings->race.on_failure = isatty(STDERR_FILENO) ? show_failure : NULL;
    if (!race_run(&settings->race, problem, &error))
        die(&error);
    return conclude_race(settings, problem);
}

int cross_validate(struct cv_settings *settings, struct strings operands)
{
    struct problem problem = {0};
    int status = EXIT_DONE;
    if (settings->common.list_metrics)
        present_metrics(&settings->common.presentation, cv_metrics);
    else
        status = hold_race(settings, &problem, operands);
    race_free(&settings->race, &problem);
    problem_free(&problem);
    return status;
}
