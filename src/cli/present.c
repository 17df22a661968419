#include "cli/present.h"

#include "cli/program.h"
#include "report/metric_list.h"
#include "report/svg.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_DIGITS = 17 };

static bool set_format(void *target, const char *argument, const struct option_spec *option,
                       struct error *error)
{
    unsigned place;
    if (!set_choice(&place, argument, option, error))
        return false;
    *(const struct format **)target = formats[place];
    return true;
}

static bool set_digits(void *target, const char *argument, const struct option_spec *option,
                       struct error *error)
{
    return set_count(target, argument, option, error) &&
           (*(size_t *)target <= MOST_DIGITS ||
            fail(error, "a number has at most %d digits", MOST_DIGITS));
}

static bool set_tag(void *target, const char *argument, const struct option_spec *option,
                    struct error *error)
{
    (void)option;
    struct presentation *presentation = target;
    struct tag tag = {.value = text_of(argument)};
    text_next_item(&tag.value, '=', &tag.name);
    if (!tag.name.length || !tag.value.length)
        return fail(error, "\"%s\" is not NAME=VALUE", argument);
    for (size_t i = 0; i < presentation->tag_count; i++)
        if (text_equal(presentation->tags[i].name, tag.name))
            return fail(error, "\"%.*s\" is given twice", TEXT_SHOWN(tag.name));
    if (presentation->tag_count == MOST_TAGS)
        return fail(error, "there can be at most %d", MOST_TAGS);
    presentation->tags[presentation->tag_count++] = tag;
    return true;
}

#define AT(member) offsetof(struct presentation, member)
#define NAME(name) #name
#define COMMA_NAME(name) ", " #name
#define FORMAT_NAMES EACH_FORMAT(NAME, COMMA_NAME)

const struct option_spec presentation_options[] = {
    {'f', "format", "FORMAT", FORMAT_NAMES " (default: text)", set_format, AT(format),
     FORMAT_NAMES},
    {0, "digits", "N", "significant digits (default: about 4 in text, else 15)", set_digits,
     AT(digits), NULL},
    {0, "tag", "NAME=VALUE", "label a prometheus or json report; repeatable", set_tag, 0, NULL},
    {'o', "output", "FILE", "replace FILE with the report, atomically", set_destination, AT(output),
     NULL},
    {0, "plot", "FILE", "also draw the result, as SVG", set_destination, AT(plot), NULL},
    {'q', "quiet", NULL, "print no report on standard output", set_flag, AT(quiet), NULL},
    {0},
};

static bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && terminal && *terminal && strcmp(terminal, "dumb");
}

static struct style style_for(const struct presentation *presentation, const struct output *output,
                              unsigned jobs)
{
    struct style style = {.digits = (int)presentation->digits,
                          .jobs = jobs,
                          .terminal = isatty(output->descriptor),
                          .tags = presentation->tags,
                          .tag_count = presentation->tag_count};
    struct winsize size;
    if (style.terminal && ioctl(output->descriptor, TIOCGWINSZ, &size) == 0)
        style.width = size.ws_col;
    style.colour = style.terminal && wants_colour();
    return style;
}

static void present(const struct presentation *presentation, const struct report *report,
                    const struct grid *grid, unsigned jobs)
{
    if (presentation->quiet && !presentation->output)
        return;
    const struct format *format = presentation->format ? presentation->format : formats[0];
    struct output output;
    open_or_die(&output, presentation->output);
    struct style style = style_for(presentation, &output, jobs);
    if (report)
        format->write_report(&output, report, &style);
    else
        format->write_grid(&output, grid, &style);
    commit_or_die(&output);
}

void present_report(const struct presentation *presentation, const struct report *report,
                    unsigned jobs)
{
    present(presentation, report, NULL, jobs);
}

void present_grid(const struct presentation *presentation, const struct grid *grid, unsigned jobs)
{
    present(presentation, NULL, grid, jobs);
}

void present_figure(const struct presentation *presentation, const struct figure *figure)
{
    struct output output;
    open_or_die(&output, presentation->plot);
    add_svg(&output.pending, figure);
    commit_or_die(&output);
}

void present_metrics(const struct presentation *presentation, const struct metric *const *tables)
{
    struct grid grid = {0};
    list_metrics(&grid, tables, !presentation->format || presentation->format == formats[0]);
    present_grid(presentation, &grid, 1);
    grid_free(&grid);
}
