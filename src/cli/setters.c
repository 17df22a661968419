#include "cli/options.h"

#include "base/memory.h"
#include "input/number.h"

/* Every setter has the same parameters, and most need only some. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

void strings_add(struct strings *strings, const char *string)
{
    RESERVE(strings->list, strings->capacity, strings->count + 1);
    strings->list[strings->count++] = string;
}

bool set_flag(void *target, const char *argument, const struct option_spec *option,
              struct error *error)
{
    *(bool *)target = true;
    return true;
}

bool set_string(void *target, const char *argument, const struct option_spec *option,
                struct error *error)
{
    *(const char **)target = argument;
    return true;
}

bool set_destination(void *target, const char *argument, const struct option_spec *option,
                     struct error *error)
{
    return *argument ? set_string(target, argument, option, error)
                     : fail(error, "the file name is empty");
}

bool set_strings(void *target, const char *argument, const struct option_spec *option,
                 struct error *error)
{
    strings_add(target, argument);
    return true;
}

bool set_choice(void *target, const char *argument, const struct option_spec *option,
                struct error *error)
{
    struct text list = text_of(option->choices), choice;
    error_set(error, "\"%s\" is not one of", argument);
    for (unsigned place = 0; text_next_item(&list, ',', &choice); place++) {
        if (text_equal_caseless(text_trim(choice), text_of(argument))) {
            *(unsigned *)target = place;
            return true;
        }
        error_append(error, "%s %.*s", place ? "," : "", TEXT_SHOWN(text_trim(choice)));
    }
    return false;
}

static bool parse_whole(const char *argument, uint64_t least, uint64_t *number, struct error *error)
{
    const char *at = argument;
    for (*number = 0; is_digit(*at); at++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, *at - '0', number))
            return fail(error, "%s is too large", argument);
    if (at == argument || *at || *number < least)
        return fail(error, "\"%s\" is not a whole number of %d or more", argument, (int)least);
    return true;
}

bool set_whole(void *target, const char *argument, const struct option_spec *option,
               struct error *error)
{
    return parse_whole(argument, 0, target, error);
}

bool set_count(void *target, const char *argument, const struct option_spec *option,
               struct error *error)
{
    uint64_t count;
    if (!parse_whole(argument, 1, &count, error))
        return false;
    *(size_t *)target = count;
    return true;
}

bool set_number(void *target, const char *argument, const struct option_spec *option,
                struct error *error)
{
    return parse_number(text_trim(text_of(argument)), '.', target) ||
           fail(error, "\"%s\" is not a number", argument);
}

bool set_positive(void *target, const char *argument, const struct option_spec *option,
                  struct error *error)
{
    return set_number(target, argument, option, error) &&
           (*(double *)target > 0 || fail(error, "%s is not above 0", argument));
}

bool set_not_negative(void *target, const char *argument, const struct option_spec *option,
                      struct error *error)
{
    return set_number(target, argument, option, error) &&
           (*(double *)target >= 0 || fail(error, "%s is below 0", argument));
}

bool set_fraction(void *target, const char *argument, const struct option_spec *option,
                  struct error *error)
{
    const double *number = target;
    return set_number(target, argument, option, error) &&
           ((*number > 0 && *number < 1) || fail(error, "%s is not above 0 and below 1", argument));
}
