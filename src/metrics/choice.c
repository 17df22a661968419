#include "metrics/choice.h"

#include "base/memory.h"

#include <stdio.h>

/* The forms that a metric can take, in the order in which they are reported. */
static const struct form {
    enum scope scope;
    unsigned trait;
    const char *suffix;
} forms[] = {
    {SCOPE_POSITIVE, PER_CLASS, ""},   {SCOPE_MACRO, MACRO, "_macro"},
    {SCOPE_MICRO, MICRO, "_micro"},    {SCOPE_WEIGHTED, WEIGHTED, "_weighted"},
    {SCOPE_EACH_CLASS, PER_CLASS, ""}, {SCOPE_WHOLE, 0, ""},
};

static bool has_form(const struct metric *metric, const struct form *form)
{
    return form->trait ? metric->traits & form->trait : !(metric->traits & PER_CLASS);
}

static struct choice choice_of(const struct metric *metric, const struct form *form)
{
    struct choice choice = {metric, .scope = form->scope};
    snprintf(choice.name, sizeof choice.name, "%s%s", metric->name, form->suffix);
    return choice;
}

static bool is_called(const struct metric *metric, const struct form *form, struct text name)
{
    if (!has_form(metric, form) || !text_ends_with(name, form->suffix))
        return false;
    name.length -= strlen(form->suffix);
    return text_is_one_of(name, metric->name) ||
           (metric->aliases && text_is_one_of(name, metric->aliases));
}

static bool find_name(struct choice *choice, const struct metric *const *tables, struct text name)
{
    for (; *tables; tables++)
        for (const struct metric *metric = *tables; metric->name; metric++)
            for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++)
                if (is_called(metric, form, name)) {
                    *choice = choice_of(metric, form);
                    return true;
                }
    return false;
}

bool choice_find(struct choice *choice, const struct metric *const *tables, struct text spelling,
                 struct error *error)
{
    struct text class_name = spelling, name;
    text_next_item(&class_name, ':', &name);
    if (!find_name(choice, tables, text_trim(name)))
        return fail(error, "there is no metric \"%.*s\"; see --list-metrics", TEXT_SHOWN(name));
    if (!class_name.data)
        return true;
    if (choice->scope != SCOPE_POSITIVE)
        return fail(error, "%s has no value for a single class", choice->name);
    choice->class_name = text_trim(class_name);
    choice->scope =
        text_equal(choice->class_name, text_of("*")) ? SCOPE_EACH_CLASS : SCOPE_ONE_CLASS;
    return true;
}

size_t choices_add(struct choices *choices, struct choice choice)
{
    for (size_t i = 0; i < choices->count; i++) {
        struct choice *known = &choices->list[i];
        if (strcmp(known->name, choice.name) == 0 && known->scope == choice.scope &&
            (choice.scope != SCOPE_ONE_CLASS || text_equal(known->class_name, choice.class_name))) {
            known->optional &= choice.optional;
            known->hidden &= choice.hidden;
            return i;
        }
    }
    RESERVE(choices->list, choices->capacity, choices->count + 1);
    choices->list[choices->count] = choice;
    return choices->count++;
}

void choices_add_tables(struct choices *choices, const struct metric *const *tables,
                        unsigned traits)
{
    for (; *tables; tables++)
        for (const struct metric *metric = *tables; metric->name; metric++)
            for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++)
                if ((metric->traits & traits) == traits && has_form(metric, form)) {
                    struct choice choice = choice_of(metric, form);
                    choice.optional = true;
                    choices_add(choices, choice);
                }
}

unsigned choices_needs(const struct choices *choices)
{
    unsigned needs = 0;
    for (size_t i = 0; i < choices->count; i++)
        needs |= choices->list[i].metric->needs;
    return needs;
}

int metric_prefers(const struct metric *metric, double a, double b)
{
    if (metric->direction == NEARER_ZERO)
        return (fabs(a) < fabs(b)) - (fabs(a) > fabs(b));
    return metric->direction == HIGHER  ? (a > b) - (a < b)
           : metric->direction == LOWER ? (a < b) - (a > b)
                                        : 0;
}
