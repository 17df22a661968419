#include "partial/first_line.h"

#include "eval/keeping.h"
#include "input/bounds.h"
#include "partial/settings.h"

#include <stdlib.h>

static const char *const roles[] = {"actual", "predicted", "score", "weight"};

static json_t *array_of_texts(const struct text *texts, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_of_text(texts[i]));
    return array;
}

static void describe_columns(json_t *head, const struct evaluation *evaluation)
{
    const struct score_places *places = &evaluation->places;
    json_t *columns = json_object(), *kept = json_array();
    for (size_t i = 0; i < evaluation->used_count; i++)
        json_object_set_new(columns, evaluation->used[i].role,
                            json_of_text(evaluation->used[i].name));
    for (const struct keepsake *keepsake = keepsakes_of(evaluation->family); keepsake->name;
         keepsake++)
        if (is_kept(evaluation, keepsake))
            json_array_append_new(kept, json_string(keepsake->name));
    json_object_set_new(head, "columns", columns);
    json_object_set_new(head, "kept", kept);
    json_object_set_new(head, "buckets", json_integer((json_int_t)evaluation->bucketing.buckets));
    json_object_set_new(head, "scores", json_integer((json_int_t)places->width));
    if (places->width > 1)
        json_object_set_new(head, "classes", array_of_texts(places->classes.names, places->width));
    if (places->width > 1 && places->positive != NO_CLASS)
        json_object_set_new(head, "positive", json_integer(places->positive));
}

static bool skipped_any(const struct parts *parts)
{
    for (size_t part = 0; part < parts->gap_count; part++)
        if (parts->gaps[part].skipped)
            return true;
    return false;
}

json_t *head_of_evaluation(const struct evaluation *evaluation, uint64_t summaries)
{
    const struct parts *parts = &evaluation->parts;
    json_t *head = json_pack("{s:s,s:I,s:I,s:o}", "command", evaluation->family->name, "summaries",
                             (json_int_t)summaries, "rows", (json_int_t)evaluation->rows,
                             "settings", settings_of_request(evaluation->request));
    if (evaluation->rows || skipped_any(parts)) {
        json_object_set_new(head, "keys", array_of_texts(parts->names, parts->key_count));
        json_object_set_new(head, "fold", json_boolean(parts->has_folds));
    }
    if (evaluation->rows)
        describe_columns(head, evaluation);
    return head;
}

struct reading {
    json_t *members;
    struct precedents *precedents;
    struct evaluation *evaluation;
    struct error *error;
};

static json_t *member(const struct reading *reading, const char *name)
{
    return json_object_get(reading->members, name);
}

static bool agrees(const struct reading *reading, const char *name)
{
    return json_equal(member(reading, name), json_object_get(reading->precedents->columns, name));
}

static const struct family *family_called(const char *command, const struct request *request)
{
    const struct family *const families[] = {&confusion_family, &regress_family,
                                             request->best ? &threshold_family : &score_family};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (strcmp(families[i]->name, command) == 0)
            return families[i];
    return NULL;
}

static bool read_settings(const struct reading *reading, const char *command,
                          struct request *request)
{
    const struct family *family = family_called(command, request);
    const json_t *settings = member(reading, "settings");
    struct evaluation *evaluation = reading->evaluation;
    if (!family)
        return fail(reading->error, MALFORMED);
    if (request->command && strcmp(request->command, command) != 0)
        return fail(reading->error,
                    "this is a summary of mleval-%s, but the options are mleval-%s's", command,
                    request->command);
    if (!reading->precedents->settings) {
        reading->precedents->settings = json_incref(reading->members);
        return adopt_settings(request, settings, reading->error) &&
               evaluation_init(evaluation, family, request, reading->error);
    }
    if (family != evaluation->family)
        return fail(reading->error,
                    "this is a summary of mleval-%s, and an earlier one is of mleval-%s", command,
                    evaluation->family->name);
    return check_same_settings(json_object_get(reading->precedents->settings, "settings"), settings,
                               reading->error);
}

static bool read_keys(const struct reading *reading)
{
    struct parts *parts = &reading->evaluation->parts;
    const json_t *keys = member(reading, "keys");
    size_t count = json_array_size(keys);
    bool has_folds = json_is_true(member(reading, "fold"));
    if (!json_is_array(keys) || count > MAX_COLUMNS || count < has_folds)
        return fail(reading->error, MALFORMED);
    if (!reading->precedents->keys) {
        reading->precedents->keys = json_incref(reading->members);
        for (size_t key = 0; key < count; key++)
            parts_add_key(parts, text_of_json(json_array_get(keys, key)),
                          has_folds && key + 1 == count,
                          reading->evaluation->request->input.skip_missing);
    }
    bool same = count == parts->key_count && has_folds == parts->has_folds;
    for (size_t key = 0; same && key < count; key++)
        same = text_equal_caseless(text_of_json(json_array_get(keys, key)), parts->names[key]);
    return same || fail(reading->error, "the summaries were made with different --by or --fold");
}

static bool adopt_kept(const struct reading *reading)
{
    struct evaluation *evaluation = reading->evaluation;
    const json_t *kept = member(reading, "kept");
    evaluation->is_merged = true;
    evaluation->available_buckets = (size_t)json_integer_value(member(reading, "buckets"));
    for (size_t i = 0; i < json_array_size(kept); i++) {
        const struct keepsake *keepsake = keepsakes_of(evaluation->family);
        while (keepsake->name &&
               !text_equal(text_of(keepsake->name), text_of_json(json_array_get(kept, i))))
            keepsake++;
        if (!keepsake->name)
            return false;
        evaluation->available |= keepsake->needs;
    }
    return json_is_array(kept) && evaluation->available_buckets <= MOST_BUCKETS &&
           can_have_kept(evaluation);
}

static bool adopt_classes(const struct reading *reading, size_t width)
{
    struct evaluation *evaluation = reading->evaluation;
    struct text *names = allocate(width, sizeof *names);
    size_t *order = allocate(width, sizeof *order);
    for (size_t place = 0; place < width; place++)
        names[place] = text_of_json(json_array_get(member(reading, "classes"), place));
    bool ok = places_for_classes(&evaluation->places, names, width, &evaluation->request->classes,
                                 order, reading->error);
    free(names);
    free(order);
    return ok;
}

static bool adopt_columns(const struct reading *reading, size_t width)
{
    struct evaluation *evaluation = reading->evaluation;
    enum prediction prediction = evaluation->family->prediction;
    reading->precedents->columns = json_incref(reading->members);
    if (prediction == (width ? PREDICTS_NUMBERS : PREDICTS_SCORES))
        return fail(reading->error, MALFORMED);
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const json_t *name = json_object_get(member(reading, "columns"), roles[i]);
        if (name)
            evaluation_note_column(evaluation, roles[i], text_of_json(name));
    }
    if (width &&
        !check_same_class_options(evaluation->request, member(reading, "settings"), reading->error))
        return false;
    if (width == 1)
        places_for_lone_score(&evaluation->places, &evaluation->request->classes);
    return (width < 2 || adopt_classes(reading, width)) &&
           (adopt_kept(reading) || fail(reading->error, MALFORMED)) &&
           evaluation_start(evaluation, reading->error);
}

/* Another spelling of a class's name may have put its column in another place. */
static bool match_places(const struct reading *reading, uint32_t *ours)
{
    const struct score_places *places = &reading->evaluation->places;
    bool *taken = allocate_zeroed(places->width, sizeof *taken), ok = true;
    for (size_t place = 0; ok && place < places->width; place++) {
        struct text name = text_of_json(json_array_get(member(reading, "classes"), place));
        ours[place] = place_of_name(places, name);
        ok = ours[place] != NO_CLASS && !taken[ours[place]];
        if (ok) {
            taken[ours[place]] = true;
            continue;
        }
        error_set(reading->error,
                  "this summary has scores for the class \"%.*s\", unlike an earlier one",
                  TEXT_SHOWN(name));
        error_append_classes(reading->error, &places->classes);
    }
    free(taken);
    const json_t *positive = member(reading, "positive");
    size_t place = (size_t)json_integer_value(positive);
    return ok &&
           ((positive && place < places->width ? ours[place] : NO_CLASS) == places->positive ||
            fail(reading->error, "the summaries differ in their positive class; make them "
                                 "with --positive"));
}

static bool read_columns(const struct reading *reading, struct partial_head *head)
{
    const struct score_places *places = &reading->evaluation->places;
    size_t width = (size_t)json_integer_value(member(reading, "scores"));
    if (!head->has_keys || width > MAX_CLASSES ||
        json_array_size(member(reading, "classes")) != (width > 1 ? width : 0))
        return fail(reading->error, MALFORMED);
    if (!reading->precedents->columns && !adopt_columns(reading, width))
        return false;
    if (width != places->width)
        return fail(reading->error,
                    "this summary is of %zu scores for each row, and an earlier one of %zu", width,
                    places->width);
    head->places = allocate(place_count(width), sizeof *head->places);
    head->places[0] = 0;
    head->places[1] = 1;
    return (width < 2 || match_places(reading, head->places)) &&
           ((agrees(reading, "kept") && agrees(reading, "buckets")) ||
            fail(reading->error, "the summaries were made to keep different things"));
}

bool partial_head_read(struct partial_head *head, json_t *members, struct precedents *precedents,
                       struct evaluation *evaluation, struct request *request, struct error *error)
{
    struct reading reading = {members, precedents, evaluation, error};
    const char *command;
    json_int_t summaries, rows;
    if (json_unpack(members, "{s:s,s:I,s:I}", "command", &command, "summaries", &summaries, "rows",
                    &rows) ||
        summaries < 1 || rows < 0)
        return fail(error, MALFORMED);
    *head = (struct partial_head){(uint64_t)summaries, (uint64_t)rows, member(&reading, "keys"),
                                  member(&reading, "columns"), NULL};
    return read_settings(&reading, command, request) && (!head->has_keys || read_keys(&reading)) &&
           (!head->has_columns || read_columns(&reading, head));
}

void precedents_free(struct precedents *precedents)
{
    json_decref(precedents->settings);
    json_decref(precedents->keys);
    json_decref(precedents->columns);
}
