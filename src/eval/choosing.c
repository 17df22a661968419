#include "eval/choosing.h"

#include "eval/approx.h"
#include "eval/keeping.h"
#include "metrics/losses.h"

#include <stdlib.h>

static bool find(struct choice *choice, const struct evaluation *evaluation, const char *option,
                 struct text spelling, struct error *error)
{
    if (choice_find(choice, evaluation->family->tables, spelling, error))
        return true;
    error_prepend(error, "%s: ", option);
    return false;
}

static bool add_named(struct choices *choices, const struct evaluation *evaluation,
                      const char *option, struct text spelling, bool hidden, struct error *error)
{
    struct choice choice;
    if (!find(&choice, evaluation, option, spelling, error))
        return false;
    choice.hidden = hidden;
    choices_add(choices, choice);
    return true;
}

static bool add_gated(struct choices *choices, const struct evaluation *evaluation,
                      const char *option, const struct gates *gates, bool hidden,
                      struct error *error)
{
    for (size_t i = 0; i < gates->count; i++)
        if (!add_named(choices, evaluation, option, gates->list[i].metric, hidden, error))
            return false;
    return true;
}

static void add_defaults(struct choices *choices, const struct evaluation *evaluation)
{
    const struct family *family = evaluation->family;
    struct choices all = {0};
    choices_add_tables(&all, family->tables, family->is_default ? 0 : BY_DEFAULT);
    for (size_t i = 0; i < all.count; i++)
        if (!family->is_default || family->is_default(evaluation, &all.list[i]))
            choices_add(choices, all.list[i]);
    free(all.list);
}

static bool add_listed(struct choices *choices, const struct evaluation *evaluation,
                       struct error *error)
{
    struct text list = buffer_text(&evaluation->request->metrics), name;
    while (text_next_item(&list, ',', &name))
        if (text_is_one_of(text_trim(name), "all"))
            choices_add_tables(choices, evaluation->family->tables, 0);
        else if (!add_named(choices, evaluation, "--metrics", name, false, error))
            return false;
    return true;
}

static bool add_requested(struct choices *choices, const struct evaluation *evaluation,
                          struct error *error)
{
    const struct request *request = evaluation->request;
    bool by_default = !request->get && !request->metrics.length && !request->only_extra;
    if (by_default)
        add_defaults(choices, evaluation);
    return (!request->get ||
            add_named(choices, evaluation, "--get", text_of(request->get), false, error)) &&
           (!request->metrics.length || add_listed(choices, evaluation, error)) &&
           (!request->best ||
            add_named(choices, evaluation, "--best", text_of(request->best), !by_default, error)) &&
           add_gated(choices, evaluation, "--subject-to", &request->constraints, !by_default,
                     error) &&
           add_gated(choices, evaluation, "--require", &request->gates, true, error);
}

bool check_metric_names(const struct evaluation *evaluation, struct error *error)
{
    struct choices choices = {0};
    bool ok = add_requested(&choices, evaluation, error);
    free(choices.list);
    return ok;
}

static bool is_of_other_classes(const struct choice *choice)
{
    return choice->metric->of_ranking && choice->scope != SCOPE_POSITIVE;
}

static bool fits_columns(const struct evaluation *evaluation, const struct choice *choice,
                         struct error *error)
{
    const struct score_places *places = &evaluation->places;
    unsigned traits = choice->metric->traits;
    if (places->width == 1 && (traits & CLASS_COLUMNS || is_of_other_classes(choice)))
        return fail(error, "%s%s needs a score for each class; see --score", choice->name,
                    names_a_class(choice) ? ":CLASS" : "");
    if (places->width > 2 && traits & TWO_CLASSES)
        return fail(error, "%s is only for two classes", choice->name);
    if (places->width > 1 && places->positive == NO_CLASS &&
        (traits & TWO_CLASSES || choice->scope == SCOPE_POSITIVE))
        return fail_without_positive(&places->classes, choice->name, error);
    if (choice->optional && strcmp(choice->name, "weight") == 0)
        return evaluation->weighted;
    if (choice->optional && strcmp(choice->name, "skipped") == 0)
        return evaluation->request->input.skip_missing;
    return fits_approx(evaluation, choice, error) &&
           check_kept(evaluation,
                      choice->metric->needs | (is_of_other_classes(choice) ? EVERY_CLASS : 0),
                      choice->name, error);
}

static bool fits_classes(const struct evaluation *evaluation, const struct choice *choice,
                         struct error *error)
{
    const struct classes *classes = &evaluation->classes;
    if (choice->scope == SCOPE_POSITIVE && classes->positive == NO_CLASS) {
        fail_without_positive(classes, choice->name, error);
        error_append(error, "; or ask for %s:CLASS", choice->name);
        if (choice->metric->traits & MACRO)
            error_append(error, " or %s_macro", choice->name);
        return false;
    }
    if (choice->scope == SCOPE_ONE_CLASS && classes_find(classes, choice->class_name) == NO_CLASS) {
        error_set(error, "%s: there is no class \"%.*s\"", choice->name,
                  TEXT_SHOWN(choice->class_name));
        error_append_classes(error, classes);
        error_append(error, "; one that the rows may lack goes in --labels");
        return false;
    }
    return true;
}

/* A choice that does not fit is an error if the user named it, and is otherwise left out. */
static bool keep_fitting(struct evaluation *evaluation,
                         bool (*fits)(const struct evaluation *, const struct choice *,
                                      struct error *),
                         struct error *error)
{
    struct choices *choices = &evaluation->choices;
    size_t kept = 0;
    for (size_t i = 0; i < choices->count; i++)
        if (fits(evaluation, &choices->list[i], error))
            choices->list[kept++] = choices->list[i];
        else if (!choices->list[i].optional)
            return false;
    choices->count = kept;
    return true;
}

bool choose_metrics(struct evaluation *evaluation, struct error *error)
{
    struct choices *choices = &evaluation->choices;
    if (!add_requested(choices, evaluation, error) ||
        !keep_fitting(evaluation, fits_columns, error))
        return false;
    add_error_bounds(evaluation);
    evaluation->needs = choices_needs(choices) | evaluation->request->extra_needs;
    for (size_t i = 0; i < choices->count; i++)
        evaluation->needs |= is_of_other_classes(&choices->list[i]) ? EVERY_CLASS : 0;
    return finish_needs(evaluation, error);
}

/* The metric is among the choices already. */
static size_t place_among_choices(struct evaluation *evaluation, struct text spelling)
{
    struct choice choice;
    choice_find(&choice, evaluation->family->tables, spelling, IGNORE_ERROR);
    choice.optional = choice.hidden = true;
    return choices_add(&evaluation->choices, choice);
}

static void place_gates(struct evaluation *evaluation, struct gates *gates)
{
    for (size_t i = 0; i < gates->count; i++)
        gates->list[i].choice = place_among_choices(evaluation, gates->list[i].metric);
}

bool settle_choices(struct evaluation *evaluation, struct error *error)
{
    struct request *request = evaluation->request;
    const struct choices *choices = &evaluation->choices;
    if (!keep_fitting(evaluation, fits_classes, error))
        return false;
    place_gates(evaluation, &request->gates);
    place_gates(evaluation, &request->constraints);
    if (request->best)
        evaluation->goal = place_among_choices(evaluation, text_of(request->best));
    evaluation->class_of_choice = allocate(choices->count, sizeof *evaluation->class_of_choice);
    for (size_t i = 0; i < choices->count; i++) {
        const struct choice *choice = &choices->list[i];
        evaluation->class_of_choice[i] =
            choice->scope == SCOPE_POSITIVE ? evaluation->classes.positive
            : choice->scope == SCOPE_ONE_CLASS
                ? classes_find(&evaluation->classes, choice->class_name)
                : NO_CLASS;
    }
    return true;
}
