#include "cli/options.h"

#include "cli/help.h"
#include "cli/program.h"

#include <getopt.h>
#include <stdlib.h>
#include <sys/stat.h>

/* getopt_long returns this plus an option's place, which no letter can equal. */
enum { FIRST_CODE = 256 };

struct known_option {
    const struct option_spec *spec;
    void *settings;
    const char *argument; /* the last that it was given */
};

struct parser {
    const struct command *command;
    struct known_option *options;
    size_t count, capacity;
    struct option *long_options;
};

static void add_table(struct parser *parser, const struct option_spec *spec, void *settings)
{
    for (; spec->name; spec++) {
        RESERVE(parser->options, parser->capacity, parser->count + 1);
        parser->options[parser->count++] = (struct known_option){spec, settings, NULL};
    }
}

static void prepare(struct parser *parser, struct buffer *letters)
{
    for (const struct option_group *group = parser->command->groups; group->options; group++)
        add_table(parser, group->options, group->settings);
    add_table(parser, standard_options, NULL);

    /* The dash keeps operands among the options whatever POSIXLY_CORRECT says. */
    buffer_add_string(letters, "-:");
    parser->long_options = allocate_zeroed(parser->count + 1, sizeof *parser->long_options);
    for (size_t i = 0; i < parser->count; i++) {
        const struct option_spec *spec = parser->options[i].spec;
        int argument = !spec->argument            ? no_argument
                       : spec->argument[0] == '[' ? optional_argument
                                                  : required_argument;
        parser->long_options[i] = (struct option){spec->name, argument, NULL, FIRST_CODE + (int)i};
        if (spec->letter) {
            buffer_add_byte(letters, spec->letter);
            buffer_repeat(letters, ':', (size_t)argument);
        }
    }
}

static struct known_option *option_with_code(const struct parser *parser, int code)
{
    for (size_t i = 0; i < parser->count; i++)
        if (code == FIRST_CODE + (int)i || (code && code == parser->options[i].spec->letter))
            return &parser->options[i];
    return NULL;
}

static _Noreturn void refuse_long_option(const struct parser *parser, const char *word)
{
    struct text typed = {word + 2, strcspn(word + 2, "=")};
    struct error error;
    size_t matches = 0;
    error_set(&error, "--%.*s could mean", TEXT_SHOWN(typed));
    for (size_t i = 0; i < parser->count; i++)
        if (!strncmp(parser->options[i].spec->name, typed.data, typed.length))
            error_append(&error, "%s --%s", matches++ ? " or" : "", parser->options[i].spec->name);
    if (matches)
        die_of_usage("%s", error.message);
    die_of_usage("unknown option --%.*s", TEXT_SHOWN(typed));
}

static _Noreturn void refuse(const struct parser *parser, const char *word)
{
    const struct known_option *option = option_with_code(parser, optopt);
    if (option && option->spec->argument)
        die_of_usage("--%s needs an argument: %s", option->spec->name, option->spec->argument);
    if (option)
        die_of_usage("--%s takes no argument", option->spec->name);
    if (optopt)
        die_of_usage("unknown option -%c", optopt);
    refuse_long_option(parser, word);
}

static _Noreturn void describe(const struct command *command,
                               void (*add_text)(struct buffer *, const struct command *))
{
    struct output output;
    open_or_die(&output, NULL);
    add_text(&output.pending, command);
    commit_or_die(&output);
    _Exit(EXIT_DONE);
}

static void apply(const struct command *command, struct known_option *option, const char *argument)
{
    const struct option_spec *spec = option->spec;
    if (!spec->set)
        describe(command, spec == &standard_options[HELP_OPTION] ? add_help : add_version);
    if (option->argument && (spec->set == set_string || spec->set == set_destination))
        die_of_usage("--%s is given twice", spec->name);
    option->argument = argument;
    struct error error;
    if (!spec->set((char *)option->settings + spec->offset, argument, spec, &error))
        die_of_usage("--%s: %s", spec->name, error.message);
}

static bool is_same_file(const char *destination, const char *other)
{
    struct stat a, b;
    if (stat(destination, &a) != 0)
        return !strcmp(destination, other) && strcmp(destination, "-");
    return S_ISREG(a.st_mode) && stat(strcmp(other, "-") ? other : "/dev/stdin", &b) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* Whether reading the folder would read the file: not if a name on the way starts with . or _. */
static bool is_read_with(const char *file, const char *folder)
{
    const char *slash = strrchr(file, '/'), *name = slash ? slash + 1 : file;
    struct buffer parent = {0};
    buffer_printf(&parent, "%.*s.", (int)(name - file), file);
    char *inner = realpath(buffer_string(&parent), NULL), *outer = realpath(folder, NULL);
    const char *below =
        inner && outer && text_starts_with(text_of(inner), outer) ? inner + strlen(outer) : NULL;
    bool read = below && (!*below || *below == '/') && !strstr(below, "/.") &&
                !strstr(below, "/_") && !strchr("._", *name) && strcmp(file, "-") != 0;
    free(inner);
    free(outer);
    buffer_free(&parent);
    return read;
}

/* A slip of the keyboard must not replace the predictions with their report. */
static void check_destination(const struct parser *parser, const struct known_option *destination,
                              struct strings operands)
{
    for (size_t i = 0; i < MAXIMUM(operands.count, 1); i++)
        if (is_same_file(destination->argument, operands.count ? operands.list[i] : "-"))
            die_of_usage("--%s: %s is also the input", destination->spec->name,
                         destination->argument);
    for (size_t i = 0; i < operands.count; i++)
        if (is_read_with(destination->argument, operands.list[i]))
            die_of_usage("--%s: %s would be part of the input %s; put it elsewhere, or start its "
                         "name with _",
                         destination->spec->name, destination->argument, operands.list[i]);
    for (const struct known_option *other = parser->options;
         other < parser->options + parser->count; other++)
        if (other != destination && other->argument && !strcmp(other->spec->argument, "FILE") &&
            is_same_file(destination->argument, other->argument))
            die_of_usage("--%s and --%s name the same file", destination->spec->name,
                         other->spec->name);
    struct error error;
    if (!output_check(destination->argument, &error))
        die(&error);
}

struct strings parse_command_line(const struct command *command, int argc, char **argv)
{
    program_start(command->name);
    /* Kept out of the tables, where it would spoil --list as short for --list-metrics. */
    if (argc == 2 && !strcmp(argv[1], "--list-options"))
        describe(command, add_option_list);
    struct parser parser = {.command = command};
    struct strings operands = {0};
    struct buffer spelled = {0};
    prepare(&parser, &spelled);
    const char *letters = buffer_string(&spelled);
    for (int code; (code = getopt_long(argc, argv, letters, parser.long_options, NULL)) != -1;) {
        struct known_option *option = option_with_code(&parser, code);
        if (code == 1)
            strings_add(&operands, optarg);
        else if (option)
            apply(command, option, option->spec->argument ? optarg : NULL);
        else
            refuse(&parser, argv[optind - 1]);
    }
    while (optind < argc)
        strings_add(&operands, argv[optind++]);
    for (size_t i = 0; i < parser.count; i++)
        if (parser.options[i].argument && parser.options[i].spec->set == set_destination)
            check_destination(&parser, &parser.options[i], operands);
    free(parser.options);
    free(parser.long_options);
    buffer_free(&spelled);
    return operands;
}
