#include "partial/settings.h"

#include "summary/sketch.h"

#include <limits.h>
#include <stdlib.h>

enum setting_kind { A_NUMBER, A_SIZE, A_CHOICE, A_STRING, A_FLAG, A_LIST };

#define AT(member) offsetof(struct request, member)
#define NOT_GIVEN UINT_MAX

static const struct setting {
    const char *name;
    enum setting_kind kind;
    size_t offset;
    const char *choices;
} table[] = {
    {"metrics", A_LIST, AT(metrics), NULL},
    {"approx", A_SIZE, AT(approx), NULL},
    {"skip-missing", A_FLAG, AT(input.skip_missing), NULL},
    {"labels", A_STRING, AT(classes.labels), NULL},
    {"positive", A_STRING, AT(classes.positive), NULL},
    {"match", A_CHOICE, AT(classes.match), "careful,loose,exact"},
    {"zero-division", A_CHOICE, AT(parameters.zero_division), "0,1,skip"},
    {"beta", A_NUMBER, AT(parameters.beta), NULL},
    {"delta", A_NUMBER, AT(parameters.delta), NULL},
    {"quantile", A_NUMBER, AT(parameters.quantile), NULL},
    {"power", A_NUMBER, AT(parameters.power), NULL},
    {"max-fpr", A_NUMBER, AT(parameters.max_fpr), NULL},
    {"cost-fp", A_NUMBER, AT(parameters.cost_fp), NULL},
    {"cost-fn", A_NUMBER, AT(parameters.cost_fn), NULL},
    {"bins", A_SIZE, AT(parameters.bins), NULL},
    {"top", A_SIZE, AT(parameters.top), NULL},
};

#define EACH_SETTING(setting)                                                                      \
    const struct setting *setting = table;                                                         \
    (setting) < table + COUNT_OF(table);                                                           \
    (setting)++

static struct text choice_at(const char *choices, unsigned place)
{
    struct text list = text_of(choices), choice;
    while (text_next_item(&list, ',', &choice))
        if (!place--)
            return choice;
    return text_of("");
}

static json_t *value_of(const struct setting *setting, const void *field)
{
    switch (setting->kind) {
    case A_NUMBER:
        return json_real(*(const double *)field);
    case A_SIZE:
        return json_integer((json_int_t)MINIMUM(*(const size_t *)field, INT_MAX));
    case A_CHOICE:
        return json_of_text(choice_at(setting->choices, *(const unsigned *)field));
    case A_STRING:
        return *(char *const *)field ? json_of_text(text_of(*(char *const *)field)) : json_null();
    case A_FLAG:
        return json_boolean(*(const bool *)field);
    case A_LIST:
        break;
    }
    return json_of_text(buffer_text(field));
}

json_t *settings_of_request(const struct request *request)
{
    json_t *settings = json_pack(
        "{s:b,s:f,s:o}", "weight", request->weight != NULL, "ci", request->confidence, "threshold",
        request->has_threshold ? json_real(request->parameters.threshold) : json_null());
    for (EACH_SETTING(setting))
        json_object_set_new(settings, setting->name,
                            value_of(setting, (const char *)request + setting->offset));
    return settings;
}

void forget_settings(struct request *request)
{
    for (EACH_SETTING(setting)) {
        void *field = (char *)request + setting->offset;
        if (setting->kind == A_NUMBER)
            *(double *)field = NAN;
        else if (setting->kind == A_CHOICE)
            *(unsigned *)field = NOT_GIVEN;
    }
}

static bool adopt_choice(const char *choices, struct text name, unsigned *field)
{
    unsigned place = 0;
    while (choice_at(choices, place).length && !text_equal(choice_at(choices, place), name))
        place++;
    *field = *field == NOT_GIVEN ? place : *field;
    return choice_at(choices, place).length;
}

static bool adopt(const struct setting *setting, const json_t *value, void *field)
{
    switch (setting->kind) {
    case A_NUMBER:
        *(double *)field = isnan(*(double *)field) ? json_number_value(value) : *(double *)field;
        return json_is_number(value);
    case A_SIZE:
        *(size_t *)field = (size_t)json_integer_value(value);
        return json_is_integer(value) && *(size_t *)field <= INT_MAX;
    case A_CHOICE:
        return adopt_choice(setting->choices, text_of_json(value), field);
    case A_STRING:
        if (!*(const char **)field)
            *(const char **)field = json_string_value(value);
        return json_is_string(value) || json_is_null(value);
    case A_FLAG:
        *(bool *)field = json_is_true(value);
        return json_is_boolean(value);
    case A_LIST:
        break;
    }
    return json_is_string(value);
}

bool adopt_settings(struct request *request, const json_t *settings, struct error *error)
{
    const json_t *threshold = json_object_get(settings, "threshold");
    request->weight = json_is_true(json_object_get(settings, "weight")) ? "weight" : NULL;
    request->has_threshold = json_is_number(threshold);
    request->parameters.threshold = json_number_value(threshold);
    for (EACH_SETTING(setting))
        if (!adopt(setting, json_object_get(settings, setting->name),
                   (char *)request + setting->offset))
            return fail(error, MALFORMED);
    if (!request->metrics.length && !request->get && !request->only_extra && !request->best)
        buffer_add(&request->metrics, text_of_json(json_object_get(settings, "metrics")));
    double level = json_number_value(json_object_get(settings, "ci"));
    if (request->confidence == 0 && !request->get && !request->only_extra)
        request->confidence = level;
    size_t bins = request->approx ? request->approx : FEWEST_BINS;
    return ((level == 0 || (level >= 0.5 && level <= 0.99999)) && request->parameters.bins &&
            request->parameters.top && bins >= FEWEST_BINS && bins <= MOST_SKETCH_BINS) ||
           fail(error, MALFORMED);
}

static void append_value(struct error *error, const json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    bool absent = !text || text_is_one_of(text_of(text), "null,false,0,0.0,\"\"");
    error_append(error, "%.200s", absent ? "not given" : json_is_true(value) ? "given" : text);
    free(text);
}

bool check_same_settings(const json_t *earlier, const json_t *settings, struct error *error)
{
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)earlier, name, value)
    {
        if (json_equal(value, json_object_get(settings, name)))
            continue;
        error_set(error, "the summaries were made with different options: --%s is ", name);
        append_value(error, json_object_get(settings, name));
        error_append(error, " here, and ");
        append_value(error, value);
        error_append(error, " in an earlier one");
        return false;
    }
    return true;
}

bool check_same_class_options(const struct request *request, const json_t *settings,
                              struct error *error)
{
    static const char *const names[] = {"labels", "positive", "match"};
    json_t *asked = settings_of_request(request);
    size_t i = 0;
    while (i < COUNT_OF(names) &&
           json_equal(json_object_get(asked, names[i]), json_object_get(settings, names[i])))
        i++;
    json_decref(asked);
    return i == COUNT_OF(names) ||
           fail(error,
                "scores are given their classes as they are read, so --%s goes with --partial",
                names[i]);
}
