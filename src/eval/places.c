#include "eval/places.h"

#include "base/unicode.h"
#include "input/bounds.h"

#include <stdlib.h>

static void start(struct score_places *places, size_t width, const struct class_options *options)
{
    *places = (struct score_places){width, .options = options};
    places->of_label = allocate_zeroed(MAX_CLASSES, sizeof *places->of_label);
}

void places_for_lone_score(struct score_places *places, const struct class_options *options)
{
    start(places, 1, options);
    places->positive = 1;
}

static bool settle_names(struct score_places *places, const struct text *names, size_t count,
                         struct error *error)
{
    struct labels *labels = labels_create(LABELS_ARE_CLASSES);
    struct buffer clean = {0};
    for (size_t i = 0; i < count; i++) {
        clean.length = 0;
        buffer_add_composed(&clean, names[i]);
        labels_add(labels, buffer_text(&clean));
    }
    uint8_t *seen = memset(allocate(count, 1), SEEN_ACTUAL, count);
    bool ok = classes_settle(&places->classes, labels, seen, places->options, error);
    free(seen);
    buffer_free(&clean);
    labels_free(labels);
    return ok;
}

bool places_for_classes(struct score_places *places, const struct text *names, size_t count,
                        const struct class_options *options, size_t *order, struct error *error)
{
    start(places, count, options);
    const struct classes *classes = &places->classes;
    if (!settle_names(places, names, count, error))
        return false;
    if (classes->count > count)
        return fail(error, "--labels lists %zu classes, but there are scores for %zu",
                    classes->count, count);
    memset(order, 0xff, count * sizeof *order);
    for (size_t i = 0; i < count; i++) {
        uint32_t place = classes_find(classes, names[i]);
        if (place == NO_CLASS || order[place] != SIZE_MAX)
            return fail(error, "--score: the class \"%.*s\" has more than one column",
                        TEXT_SHOWN(names[i]));
        order[place] = i;
    }
    for (size_t place = 0; place < count; place++)
        names_add(&places->names, classes->names[place]);
    places->positive = classes->positive;
    return true;
}

static bool is_positive(const struct class_options *options, struct text label)
{
    if (!options->positive)
        return evident_side(label) == 1;
    struct buffer typed = {0}, keys[2] = {{0}};
    buffer_add_composed(&typed, text_of(options->positive));
    buffer_add_class_key(&keys[0], buffer_text(&typed), options->match);
    buffer_add_class_key(&keys[1], label, options->match);
    bool same = text_equal(buffer_text(&keys[0]), buffer_text(&keys[1]));
    buffer_free(&typed);
    buffer_free(&keys[0]);
    buffer_free(&keys[1]);
    return same;
}

uint32_t place_of_name(const struct score_places *places, struct text name)
{
    uint32_t place = classes_find(&places->classes, name);
    /* As numbers, -1 and 1 differ, though as columns' names they would not. */
    if (place == NO_CLASS && label_kind(name) == A_WORD)
        place = names_find(&places->names, name);
    return place >= AMBIGUOUS ? NO_CLASS : place;
}

uint32_t places_look_up(struct score_places *places, struct labels *labels, uint32_t label)
{
    struct text text = labels_text(labels, label);
    uint32_t place =
        places->width == 1 ? is_positive(places->options, text) : place_of_name(places, text);
    if (place == NO_CLASS)
        return NO_CLASS;
    atomic_store_explicit(&places->of_label[label], place + 1, memory_order_relaxed);
    return place;
}

/* The scores' classes take the spellings of the actual column. */
static bool respell(struct score_places *places, struct labels *labels,
                    const struct classes *actual, struct error *error)
{
    struct classes *classes = &places->classes;
    uint32_t *taken_by =
        memset(allocate(classes->count, sizeof *taken_by), 0xff, classes->count * sizeof *taken_by);
    bool ok = true;
    for (uint32_t label = 0, count = (uint32_t)labels_count(labels); ok && label < count; label++) {
        uint32_t class = actual->of_label[label], place = places->of_label[label] - 1;
        if (class == NO_CLASS)
            continue;
        if (taken_by[place] != NO_CLASS && taken_by[place] != class)
            ok = fail(error, "the classes \"%.*s\" and \"%.*s\" have only one column of scores",
                      TEXT_SHOWN(actual->names[taken_by[place]]), TEXT_SHOWN(actual->names[class]));
        taken_by[place] = class;
        classes_rename(classes, place, actual->names[class]);
    }
    free(taken_by);
    return ok;
}

bool places_settle(struct score_places *places, struct labels *labels, struct classes *classes,
                   struct error *error)
{
    size_t count = labels_count(labels);
    uint8_t *seen = allocate(count, 1);
    for (size_t label = 0; label < count; label++)
        seen[label] = places->of_label[label] ? SEEN_ACTUAL : 0;
    struct class_options options = {.match = places->options->match};
    if (places->width == 1) {
        options = *places->options;
        options.binary = true;
    }
    bool ok = classes_settle(classes, labels, seen, &options, error);
    free(seen);
    if (!ok || places->width == 1)
        return ok;
    ok = respell(places, labels, classes, error);
    classes_free(classes);
    *classes = places->classes;
    places->classes = (struct classes){0};
    return ok;
}

void places_free(struct score_places *places)
{
    classes_free(&places->classes);
    names_free(&places->names);
    free(places->of_label);
}
