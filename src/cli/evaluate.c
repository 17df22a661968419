#include "cli/evaluate.h"

#include "cli/program.h"
#include "eval/figures.h"
#include "eval/reading.h"
#include "eval/tabulation.h"

#include <stdlib.h>

static void present_plot(const struct evaluation *evaluation,
                         const struct evaluate_settings *settings)
{
    struct figure figure = figure_of(evaluation);
    present_figure(&settings->presentation, &figure);
    figure_free(&figure);
}

static void present_view(const struct evaluation *evaluation,
                         const struct evaluate_settings *settings)
{
    struct grid grid = view_grid(settings->view, evaluation);
    present_grid(&settings->presentation, &grid, evaluation_jobs(evaluation));
    grid_free(&grid);
}

/* --get has no room to say whose value it is, so it gives the whole input's, as gates see it. */
static struct report narrowed(struct report report)
{
    report.sections += report.section_count - 1;
    while (!report.sections->gated)
        report.sections--;
    report.section_count = 1;
    return report;
}

static int check_gates(const struct report *report, const struct evaluate_settings *settings)
{
    const struct gates *gates = &settings->request.gates;
    struct buffer failures = {0};
    bool passed = gates_check(gates->list, gates->count, report, settings->min_rows, &failures);
    if (!passed)
        complain_of_each_line(buffer_text(&failures));
    buffer_free(&failures);
    return passed ? EXIT_DONE : EXIT_GATE_FAILED;
}

void prepare_to_conclude(struct evaluate_settings *settings)
{
    check_partial_settings(settings);
    finish_evaluate_settings(settings);
    settings->request.plots = settings->presentation.plot;
}

int conclude(struct evaluation *evaluation, uint64_t summaries,
             const struct evaluate_settings *settings)
{
    struct error error;
    if (settings->request.partial) {
        present_summary(evaluation, summaries, &settings->presentation);
        return EXIT_DONE;
    }
    if (!evaluation_settle(evaluation, &error))
        die(&error);
    if (settings->presentation.plot)
        present_plot(evaluation, settings);
    if (settings->view)
        present_view(evaluation, settings);
    if (settings->view && !settings->request.gates.count)
        return EXIT_DONE;
    struct tabulation tabulation;
    tabulate(&tabulation, evaluation);
    struct report shown = settings->request.get ? narrowed(tabulation.report) : tabulation.report;
    if (!settings->view)
        present_report(&settings->presentation, &shown, evaluation_jobs(evaluation));
    int status = check_gates(&tabulation.report, settings);
    tabulation_free(&tabulation);
    return status;
}

static int evaluate(const struct family *family, struct evaluate_settings *settings,
                    struct strings operands)
{
    struct evaluation evaluation;
    struct error error;
    prepare_to_conclude(settings);
    if (!evaluation_init(&evaluation, family, &settings->request, &error) ||
        !evaluation_read(&evaluation, operands.list, operands.count, &error))
        die(&error);
    int status = conclude(&evaluation, 1, settings);
    evaluation_free(&evaluation);
    return status;
}

int evaluate_files(const struct family *family, struct evaluate_settings *settings,
                   struct strings operands)
{
    int status = EXIT_DONE;
    if (settings->list_metrics)
        present_metrics(&settings->presentation, family->tables);
    else
        status = evaluate(family, settings, operands);
    evaluate_settings_free(settings);
    free(operands.list);
    return status;
}
