#include "cli/help.h"

#include "base/unicode.h"
#include "metrics/choice.h"

#include <stdlib.h>

enum { PAGE_WIDTH = 79, HELP_COLUMN = 27 };

const struct option_spec standard_options[] = {
    [HELP_OPTION] = {.letter = 'h', .name = "help", .help = "print this help"},
    [VERSION_OPTION] = {.name = "version", .help = "print the version"},
    {0},
};

/* Fills lines from `column` on, going back to `indent` after each `line_break`. */
static void add_filled(struct buffer *out, struct text words, size_t column, size_t indent,
                       const char *line_break)
{
    size_t limit = PAGE_WIDTH + 1 - strlen(line_break);
    bool first = true;
    for (struct text word; text_next_item(&words, ' ', &word); first = false) {
        if (!first && column + 1 + display_width(word) > limit) {
            buffer_add_string(out, line_break);
            buffer_repeat(out, ' ', column = indent);
        } else if (!first) {
            buffer_add_byte(out, ' ');
            column++;
        }
        buffer_add(out, word);
        column += display_width(word);
    }
    buffer_add_byte(out, '\n');
}

static void add_option(struct buffer *out, const struct option_spec *option)
{
    size_t start = out->length;
    if (option->letter)
        buffer_printf(out, "  -%c, --%s", option->letter, option->name);
    else
        buffer_printf(out, "      --%s", option->name);
    if (option->argument && option->argument[0] == '[')
        buffer_printf(out, "[=%s", option->argument + 1 + (option->argument[1] == '='));
    else if (option->argument)
        buffer_printf(out, " %s", option->argument);

    if (out->length - start + 2 > HELP_COLUMN) {
        buffer_add_byte(out, '\n');
        start = out->length;
    }
    buffer_repeat(out, ' ', HELP_COLUMN - (out->length - start));
    add_filled(out, text_of(option->help), HELP_COLUMN, HELP_COLUMN, "\n");
}

static void add_options(struct buffer *out, const struct option_spec *options)
{
    for (; options->name; options++)
        add_option(out, options);
}

static void add_groups(struct buffer *out, const struct option_group *groups)
{
    for (const struct option_group *group = groups; group->options; group++) {
        const struct option_group *first = groups;
        while (strcmp(first->title, group->title))
            first++;
        if (first != group)
            continue;
        buffer_printf(out, "\n%s:\n", group->title);
        for (const struct option_group *same = group; same->options; same++)
            if (!strcmp(same->title, group->title))
                add_options(out, same->options);
    }
    add_options(out, standard_options);
}

/* A folded example can still be pasted into a shell. */
static void add_examples(struct buffer *out, struct text examples)
{
    buffer_add_string(out, "\nExamples:\n");
    for (struct text line; text_next_item(&examples, '\n', &line);) {
        line = text_trim(line);
        buffer_repeat(out, ' ', line.length ? 2 : 0);
        add_filled(out, line, 2, 6, text_starts_with(line, "#") ? "\n  #" : " \\\n");
    }
}

void add_help(struct buffer *out, const struct command *command)
{
    buffer_printf(out, "Usage: %s [OPTION...] %s\n", command->name, command->operands);
    struct text summary = text_trim(text_of(command->summary));
    for (struct text line; text_next_item(&summary, '\n', &line);)
        add_filled(out, line, 0, 0, "\n");
    add_groups(out, command->groups);
    add_examples(out, text_trim(text_of(command->examples)));
    buffer_printf(out,
                  "\nExit status: 0 done; 1 a gate failed; 2 bad usage, bad input or a failed "
                  "write.\nThe manual: man %s, man 7 mleval, man 7 mleval-input.\n",
                  command->name);
}

void add_version(struct buffer *out, const struct command *command)
{
    buffer_printf(out, "%s (%s) %s\n", command->name, PACKAGE_NAME, PACKAGE_VERSION);
}

static void add_metric_names(struct buffer *out, const struct metric *const *tables)
{
    struct choices choices = {0};
    choices_add_tables(&choices, tables, 0);
    for (size_t i = 0; i < choices.count; i++)
        buffer_printf(out, "%s,", choices.list[i].name);
    free(choices.list);
}

static void add_values(struct buffer *out, const struct command *command,
                       const struct option_spec *option)
{
    size_t start = out->length;
    if (option->choices) {
        for (struct text rest = text_of(option->choices), choice;
             text_next_item(&rest, ',', &choice);)
            buffer_printf(out, "%.*s,", TEXT_SHOWN(text_trim(choice)));
    } else if (command->metrics && option->argument &&
               text_starts_with(text_of(option->argument), "METRIC")) {
        add_metric_names(out, command->metrics);
    }
    if (out->length == start)
        buffer_add_byte(out, '-');
    else
        out->length--;
}

static void list_options(struct buffer *out, const struct command *command,
                         const struct option_spec *option)
{
    for (; option->name; option++) {
        buffer_printf(out, "%s\t%c\t%s\t", option->name, option->letter ? option->letter : '-',
                      option->argument ? option->argument : "-");
        add_values(out, command, option);
        buffer_printf(out, "\t%s\n", option->help);
    }
}

void add_option_list(struct buffer *out, const struct command *command)
{
    for (const struct option_group *group = command->groups; group->options; group++)
        list_options(out, command, group->options);
    list_options(out, command, standard_options);
}
