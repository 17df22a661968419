#include "cv/problem.h"

#include <stdlib.h>

const struct metric *const cv_metrics[] = {run_metrics,  confusion_metrics, class_metrics,
                                           SCORE_TABLES, regress_metrics,   NULL};

/* A metric that two of these have, such as accuracy, is the earlier one's. */
static const struct family *const families[] = {&confusion_family, &score_family, &regress_family};

/* The first metric named that only a family has, for each kind of prediction. */
struct demands {
    struct text of[PREDICTS_SCORES + 1];
};

static bool is_all(struct text name)
{
    return text_is_one_of(text_trim(name), "all");
}

/* The family is NULL for a metric that they all have. */
static bool find_family(struct text name, const struct family **family, struct choice *choice,
                        struct error *error)
{
    *family = NULL;
    if (!choice_find(choice, cv_metrics, name, error))
        return false;
    for (size_t i = 0; !(choice->metric->traits & OF_THE_RUN) && i < COUNT_OF(families); i++)
        if (!*family && choice_find(choice, families[i]->tables, name, error))
            *family = families[i];
    return true;
}

static bool note_demand(struct demands *demands, const char *option, struct text name,
                        struct error *error)
{
    const struct family *family;
    struct choice choice;
    if (!find_family(name, &family, &choice, error)) {
        error_prepend(error, "%s: ", option);
        return false;
    }
    if (family && !demands->of[family->prediction].length)
        demands->of[family->prediction] = name;
    return true;
}

static bool find_demands(struct demands *demands, const struct request *request,
                         struct error *error)
{
    struct text list = buffer_text(&request->metrics), name;
    while (request->metrics.length && text_next_item(&list, ',', &name))
        if (!is_all(name) && !note_demand(demands, "--metrics", name, error))
            return false;
    for (size_t i = 0; i < request->gates.count; i++)
        if (!note_demand(demands, "--require", request->gates.list[i].metric, error))
            return false;
    if (request->get && !note_demand(demands, "--get", text_of(request->get), error))
        return false;
    if (request->has_threshold && !demands->of[PREDICTS_SCORES].length)
        demands->of[PREDICTS_SCORES] = text_of("--threshold");
    struct text numbers = demands->of[PREDICTS_NUMBERS], classes = demands->of[PREDICTS_LABELS];
    classes = classes.length ? classes : demands->of[PREDICTS_SCORES];
    return !numbers.length || !classes.length ||
           fail(error, "%.*s is for numbers and %.*s for classes; run once for each",
                TEXT_SHOWN(numbers), TEXT_SHOWN(classes));
}

static struct jury *jury_of(struct problem *problem, const struct family *family)
{
    for (size_t i = 0; i < problem->jury_count; i++)
        if (!family || problem->juries[i].family == family)
            return &problem->juries[i];
    const struct request *request = problem->request;
    struct jury *jury = &problem->juries[problem->jury_count++];
    *jury = (struct jury){family,
                          {.input.jobs = request->input.jobs,
                           .classes = request->classes,
                           .parameters = request->parameters,
                           .has_threshold = request->has_threshold,
                           .only_extra = true}};
    return jury;
}

static void add_metric(struct jury *jury, struct text name)
{
    if (jury->request.metrics.length)
        buffer_add_byte(&jury->request.metrics, ',');
    buffer_add(&jury->request.metrics, name);
}

/* The name is known to be a metric's. */
static struct jury *jury_for(struct problem *problem, struct text name)
{
    const struct family *family;
    find_family(name, &family, &(struct choice){0}, IGNORE_ERROR);
    return jury_of(problem, family);
}

static bool add_leading_metric(struct problem *problem, struct error *error)
{
    const struct request *request = problem->request;
    struct text list = buffer_text(&request->metrics), name;
    text_next_item(&list, ',', &name);
    if (request->get)
        name = text_of(request->get);
    if (!name.length || is_all(name))
        name = text_of(problem->wanted == PREDICTS_NUMBERS ? "rmse" : "accuracy");
    struct choice choice;
    if (!choice_find(&choice, cv_metrics, name, error))
        return false;
    if (choice.metric->direction == NO_DIRECTION || choice.scope == SCOPE_EACH_CLASS)
        return fail(error, "the first metric ranks the models, which %.*s cannot do",
                    TEXT_SHOWN(name));
    add_metric(jury_for(problem, name), name);
    return true;
}

static bool form_juries(struct problem *problem, struct error *error)
{
    const struct request *request = problem->request;
    if (!add_leading_metric(problem, error))
        return false;
    struct text list = buffer_text(&request->metrics), name;
    bool wants_all = false;
    while (request->metrics.length && text_next_item(&list, ',', &name))
        if (is_all(name))
            wants_all = true;
        else
            add_metric(jury_for(problem, name), name);
    for (size_t i = 0; wants_all && i < problem->jury_count; i++)
        add_metric(&problem->juries[i], text_of("all"));
    for (size_t i = 0; i < request->gates.count; i++) {
        struct gates *gates = &jury_for(problem, request->gates.list[i].metric)->request.gates;
        RESERVE(gates->list, gates->capacity, gates->count + 1);
        gates->list[gates->count++] = request->gates.list[i];
    }
    return true;
}

static bool open_table(struct problem *problem, const char *const *operands, size_t count,
                       struct error *error)
{
    struct input_options options = problem->request->input;
    struct column_wish wish = {"--actual", problem->request->actual, USUAL_ACTUAL, 1};
    options.wishes[0] = wish;
    scheme_prepare_input(&problem->scheme, &options);
    problem->table = table_open(operands, count, &options, error);
    if (!problem->table || !table_find(problem->table, &wish, &problem->target.column, error))
        return false;
    const struct names *names = table_names(problem->table);
    problem->target.name = names->list[problem->target.column];
    return true;
}

static bool read_target(struct problem *problem, const struct demands *demands, struct error *error)
{
    bool numbers = demands->of[PREDICTS_NUMBERS].length;
    bool scores = demands->of[PREDICTS_SCORES].length;
    if (!numbers && !scores && !demands->of[PREDICTS_LABELS].length &&
        !answers_are_numbers(&problem->target, problem->table, &numbers, error))
        return false;
    problem->wanted = numbers ? PREDICTS_NUMBERS : scores ? PREDICTS_SCORES : PREDICTS_LABELS;
    return form_juries(problem, error) &&
           answers_read(&problem->target, problem->table, numbers, error);
}

static bool draw_folds(struct problem *problem, bool plain, struct error *error)
{
    struct scheme *scheme = &problem->scheme;
    struct answers *target = &problem->target;
    bool by_target = scheme->bins || (target->labels && scheme_can_stratify(scheme));
    if (by_target && !plain && !scheme->stratify)
        scheme->stratify = problem->request->actual ? problem->request->actual : target->name.data;
    scheme->classes.match = problem->request->classes.match;
    scheme->unusable = target->missing;
    scheme->unusable_count = target->missing ? target->rows : 0;
    if (!folds_make(&problem->folds, problem->table, scheme, error))
        return false;
    return answers_settle(target, folds_left_out(&problem->folds), &problem->request->classes,
                          error);
}

static bool check_scheme(struct scheme scheme, bool plain, struct error *error)
{
    if (plain && (scheme.stratify || scheme.bins))
        return fail(error, "--no-stratify cannot be used with --stratify or --bins");
    if (scheme.bins && !scheme.stratify)
        scheme.stratify = "the target";
    return scheme_check(&scheme, error);
}

bool problem_pose(struct problem *problem, const struct request *request, struct scheme scheme,
                  bool plain, const char *const *operands, size_t count, struct error *error)
{
    struct demands demands = {0};
    *problem = (struct problem){.request = request, .scheme = scheme};
    return check_scheme(scheme, plain, error) && find_demands(&demands, request, error) &&
           open_table(problem, operands, count, error) && read_target(problem, &demands, error) &&
           draw_folds(problem, plain, error);
}

void problem_free(struct problem *problem)
{
    for (size_t i = 0; i < problem->jury_count; i++) {
        buffer_free(&problem->juries[i].request.metrics);
        free(problem->juries[i].request.gates.list);
    }
    folds_free(&problem->folds);
    answers_free(&problem->target);
    table_close(problem->table);
}
