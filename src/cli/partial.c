#include "cli/partial.h"

#include "cli/program.h"
#include "partial/saving.h"

static bool set_approx(void *target, const char *argument, const struct option_spec *option,
                       struct error *error)
{
    size_t *bins = target;
    *bins = USUAL_BINS;
    if (argument && !set_count(bins, argument, option, error))
        return false;
    return (*bins >= FEWEST_BINS && *bins <= MOST_SKETCH_BINS) ||
           fail(error, "the number of bins is from %d to %d", FEWEST_BINS, MOST_SKETCH_BINS);
}

const struct option_spec partial_options[] = {
    {0, "partial", NULL, "print a summary for mleval-merge, in place of the report", set_flag,
     offsetof(struct request, partial), NULL},
    {0},
};

const struct option_spec approx_options[] = {
    {0, "approx", "[BINS]",
     "keep a histogram in place of every row, and report the most that this can change a metric "
     "(default: 131072 bins)",
     set_approx, offsetof(struct request, approx), NULL},
    {0},
};

void check_partial_settings(const struct evaluate_settings *settings)
{
    const struct request *request = &settings->request;
    const struct presentation *presentation = &settings->presentation;
    const struct {
        bool given;
        const char *name;
    } options[] = {
        {request->get, "--get"},
        {request->gates.count, "--require"},
        {request->resamples, "--resamples"},
        {request->best, "--best"},
        {settings->view == &matrix_view, "--matrix"},
        {settings->view, "--curve"},
        {presentation->plot, "--plot"},
        {presentation->format, "--format"},
        {presentation->digits, "--digits"},
        {presentation->tag_count, "--tag"},
        {presentation->quiet && !presentation->output, "--quiet"},
    };
    for (size_t i = 0; request->partial && i < COUNT_OF(options); i++)
        if (options[i].given)
            die_of_usage("--partial prints no report, so %s goes to the last mleval-merge",
                         options[i].name);
}

void present_summary(struct evaluation *evaluation, uint64_t summaries,
                     const struct presentation *presentation)
{
    struct output output;
    struct error error;
    open_or_die(&output, presentation->output);
    if (!evaluation_save(evaluation, summaries, &output, &error))
        die(&error);
    commit_or_die(&output);
}
