#include "input/classes.h"

#include "base/unicode.h"
#include "input/order.h"

#include <stdlib.h>

#define WAYS_TO_MATCH                                                                              \
    "give --match loose to make them one class, or --match exact to keep them apart"

enum { CLASSES_SHOWN = 12 };

/* A class in the making, numbered as its key is. */
struct draft {
    struct text name;     /* its best spelling so far */
    struct text spelling; /* of one of its actual labels */
    uint8_t seen;
};

struct settling {
    struct classes *classes;
    const struct class_options *options;
    struct draft *drafts;
    size_t capacity;
    struct buffer scratch;
    struct error *error;
};

static struct text key_of(struct buffer *scratch, struct text label, enum label_match match)
{
    scratch->length = 0;
    buffer_add_class_key(scratch, label, match);
    return buffer_text(scratch);
}

static uint32_t find_key(const struct classes *classes, struct text spelling)
{
    struct buffer clean = {0}, key = {0};
    buffer_add_composed(&clean, spelling);
    uint32_t found =
        dictionary_find(&classes->keys, key_of(&key, buffer_text(&clean), classes->match));
    buffer_free(&clean);
    buffer_free(&key);
    return found;
}

uint32_t classes_find(const struct classes *classes, struct text spelling)
{
    uint32_t key = find_key(classes, spelling);
    return key == NOT_FOUND ? NO_CLASS : classes->of_key[key];
}

void classes_rename(struct classes *classes, uint32_t class, struct text name)
{
    struct buffer scratch = {0};
    size_t known = classes->keys.count;
    classes->names[class] = arena_copy(&classes->arena, name);
    if (dictionary_add(&classes->keys, key_of(&scratch, name, classes->match)) == known) {
        classes->of_key = reallocate(classes->of_key, known + 1, sizeof *classes->of_key);
        classes->of_key[known] = class;
    }
    buffer_free(&scratch);
}

/* Actual spellings beat predicted ones, and then the shorter wins. */
static uint32_t add_label(struct settling *settling, struct text label, uint8_t seen)
{
    struct classes *classes = settling->classes;
    uint32_t key =
        dictionary_add(&classes->keys, key_of(&settling->scratch, label, classes->match));
    if (key == classes->count) {
        RESERVE(settling->drafts, settling->capacity, classes->count + 1);
        settling->drafts[classes->count++] = (struct draft){0};
    }
    struct draft *draft = &settling->drafts[key];
    settling->scratch.length = 0;
    buffer_add_class_name(&settling->scratch, label, classes->match);
    int standing = (seen & SEEN_ACTUAL) - (draft->seen & SEEN_ACTUAL);
    if (!draft->seen || standing > 0 ||
        (!standing && settling->scratch.length < draft->name.length))
        draft->name = arena_copy(&classes->arena, buffer_text(&settling->scratch));
    draft->seen |= seen;
    return key;
}

static uint32_t add_typed_label(struct settling *settling, struct text typed)
{
    struct buffer clean = {0};
    buffer_add_composed(&clean, typed);
    uint32_t key = add_label(settling, buffer_text(&clean), 0);
    buffer_free(&clean);
    return key;
}

bool next_listed_label(struct text *list, struct text *label)
{
    const char *close = list->length > 1 && list->data[0] == '"'
                            ? memchr(list->data + 1, '"', list->length - 1)
                            : NULL;
    if (!close || (close + 1 < list->data + list->length && close[1] != ','))
        return text_next_item(list, ',', label);
    *label = text_between(list->data + 1, close);
    *list = text_after(*list, label->length + 2);
    return text_next_item(list, ',', &(struct text){0});
}

static bool add_listed(struct settling *settling)
{
    struct text list = text_of(settling->options->labels), label;
    while (next_listed_label(&list, &label)) {
        size_t known = settling->classes->count;
        if (!text_trim(label).length)
            return fail(settling->error, "--labels: a label is empty");
        if (add_typed_label(settling, label) < known)
            return fail(settling->error, "--labels: the class \"%.*s\" is listed twice",
                        TEXT_SHOWN(label));
    }
    return true;
}

static bool add_seen_label(struct settling *settling, struct text label, uint8_t seen,
                           uint32_t *key)
{
    struct classes *classes = settling->classes;
    size_t known = classes->count;
    *key = add_label(settling, label, seen);
    if (classes->listed && *key == known)
        return fail(settling->error, "the input has the class \"%.*s\", which --labels lacks",
                    TEXT_SHOWN(label));
    struct text *earlier = &settling->drafts[*key].spelling;
    if (classes->match != MATCH_CAREFUL || !(seen & SEEN_ACTUAL))
        return true;
    if (earlier->length && look_like_codes(*earlier, label))
        return fail(
            settling->error,
            "the actual labels \"%.*s\" and \"%.*s\" are equal only as numbers; " WAYS_TO_MATCH,
            TEXT_SHOWN(*earlier), TEXT_SHOWN(label));
    if (!earlier->length || label.length < earlier->length)
        *earlier = label;
    return true;
}

static bool add_seen(struct settling *settling, struct labels *labels, const uint8_t *seen)
{
    size_t count = labels_count(labels);
    uint32_t *order = labels_in_order(labels, 1);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t id = order[i], *key = &settling->classes->of_label[id];
        *key = NO_CLASS;
        if (seen[id])
            ok = add_seen_label(settling, labels_text(labels, id), seen[id], key);
    }
    free(order);
    return ok;
}

static bool is_one_letter(struct text label)
{
    size_t characters = 0;
    for (size_t i = 0; i < label.length; i++)
        characters += (label.data[i] & 0xc0) != 0x80;
    return characters == 1 && label_kind(label) == A_WORD;
}

static bool check_lookalikes(struct settling *settling)
{
    struct dictionary loose = {0};
    uint32_t *first = allocate(settling->classes->count, sizeof *first);
    bool ok = true;
    for (uint32_t i = 0; ok && i < settling->classes->count; i++) {
        struct text name = settling->drafts[i].name;
        size_t known = loose.count;
        uint32_t key = dictionary_add(&loose, key_of(&settling->scratch, name, MATCH_LOOSE));
        if (key == known)
            first[key] = i;
        struct text other = settling->drafts[first[key]].name;
        if (key < known && !(is_one_letter(name) && is_one_letter(other)))
            ok =
                fail(settling->error,
                     "the labels \"%.*s\" and \"%.*s\" differ only in case or form; " WAYS_TO_MATCH,
                     TEXT_SHOWN(other), TEXT_SHOWN(name));
    }
    free(first);
    dictionary_free(&loose);
    return ok;
}

/* Catches a column of scores or of codes that was taken for the predicted labels. */
static bool check_sides(const struct settling *settling)
{
    size_t actual = 0, predicted = 0, shared = 0, whole = 0;
    struct text an_actual = {0}, a_predicted = {0}, fraction = {0};
    for (size_t i = 0; i < settling->classes->count; i++) {
        const struct draft *draft = &settling->drafts[i];
        enum label_kind kind = label_kind(draft->name);
        if (draft->seen & SEEN_ACTUAL && !actual++)
            an_actual = draft->name;
        if (draft->seen & SEEN_PREDICTED && !predicted++)
            a_predicted = draft->name;
        shared += draft->seen == (SEEN_ACTUAL | SEEN_PREDICTED);
        whole += draft->seen & SEEN_ACTUAL && kind != A_FRACTION;
        if (draft->seen == SEEN_PREDICTED && kind == A_FRACTION && !fraction.length)
            fraction = draft->name;
    }
    if (fraction.length && whole == actual && !settling->classes->listed)
        return fail(
            settling->error,
            "the prediction \"%.*s\" is a fraction, but no actual class is; name a column "
            "of scores with --score, or for numbers use mleval-regress or a metric such as rmse",
            TEXT_SHOWN(fraction));
    if (actual >= 2 && predicted >= 2 && !shared)
        return fail(settling->error,
                    "the actual labels (such as \"%.*s\") and the predicted ones (such as "
                    "\"%.*s\") have none in common",
                    TEXT_SHOWN(an_actual), TEXT_SHOWN(a_predicted));
    return true;
}

/* A day's rows may all be of one class, so the other may be absent. */
static uint32_t choose_positive(struct settling *settling)
{
    struct classes *classes = settling->classes;
    bool may_add = classes->count == 1 && !classes->listed;
    if (settling->options->positive) {
        struct text typed = text_of(settling->options->positive);
        return may_add ? add_typed_label(settling, typed) : find_key(classes, typed);
    }
    if (classes->count == 1) {
        struct text lone = settling->drafts[0].name;
        const char *opposite = evident_opposite(lone);
        if (evident_side(lone) == 1)
            return 0;
        return may_add && opposite ? add_label(settling, text_of(opposite), 0) : NO_CLASS;
    }
    for (uint32_t i = 0; classes->count == 2 && i < 2; i++)
        if (is_evident_pair(settling->drafts[!i].name, settling->drafts[i].name))
            return i;
    return NO_CLASS;
}

static void add_absent_negative(struct settling *settling)
{
    struct text positive = settling->drafts[0].name;
    const char *opposite = evident_opposite(positive);
    struct buffer name = {0};
    buffer_add_string(&name, opposite ? opposite : "not ");
    if (!opposite)
        buffer_add(&name, positive);
    add_label(settling, buffer_text(&name), 0);
    buffer_free(&name);
}

static void put_in_order(struct settling *settling, size_t label_count)
{
    struct classes *classes = settling->classes;
    classes->names = allocate(classes->count, sizeof *classes->names);
    classes->of_key = allocate(classes->count, sizeof *classes->of_key);
    for (size_t key = 0; key < classes->count; key++)
        classes->names[key] = classes->match == MATCH_EXACT
                                  ? settling->drafts[key].name
                                  : truth_as_number(settling->drafts[key].name);
    uint32_t *order = order_of_texts(classes->names, classes->count, 1);
    for (uint32_t class = 0; class < classes->count; ++class) {
        uint32_t key = classes->listed ? class : order[class];
        classes->of_key[key] = class;
        classes->names[class] = settling->drafts[key].name;
    }
    free(order);
    for (size_t id = 0; id < label_count; id++)
        if (classes->of_label[id] != NO_CLASS)
            classes->of_label[id] = classes->of_key[classes->of_label[id]];
    if (classes->positive != NO_CLASS)
        classes->positive = classes->of_key[classes->positive];
}

bool fail_without_positive(const struct classes *classes, const char *need, struct error *error)
{
    error_set(error, "%s needs a positive class; name it with --positive", need);
    error_append_classes(error, classes);
    return false;
}

static bool check_positive(const struct classes *classes, const struct class_options *options,
                           struct error *error)
{
    if (options->positive && classes->positive == NO_CLASS)
        error_set(error, "--positive: there is no class \"%s\"", options->positive);
    else if (options->binary && classes->count > 2)
        error_set(error, "one score tells only two classes apart; give --score a column for each");
    else
        return !options->binary || classes->positive != NO_CLASS ||
               fail_without_positive(classes, "a single column of scores", error);
    error_append_classes(error, classes);
    return false;
}

bool classes_settle(struct classes *classes, struct labels *labels, const uint8_t *seen,
                    const struct class_options *options, struct error *error)
{
    size_t label_count = labels_count(labels);
    *classes = (struct classes){.match = options->match, .listed = options->labels != NULL};
    classes->of_label = allocate(label_count, sizeof *classes->of_label);
    struct settling settling = {.classes = classes, .options = options, .error = error};
    settling.capacity = 2;
    settling.drafts = allocate_zeroed(settling.capacity, sizeof *settling.drafts);
    bool ok = (!options->labels || add_listed(&settling)) && add_seen(&settling, labels, seen);
    if (ok) {
        classes->positive = choose_positive(&settling);
        if (options->binary && classes->count == 1 && classes->positive == 0)
            add_absent_negative(&settling);
        ok = (options->match != MATCH_CAREFUL || check_lookalikes(&settling)) &&
             check_sides(&settling);
    }
    if (ok)
        put_in_order(&settling, label_count);
    free(settling.drafts);
    buffer_free(&settling.scratch);
    return ok && check_positive(classes, options, error);
}

void error_append_classes(struct error *error, const struct classes *classes)
{
    error_append(error, "; the classes are");
    error_append_texts(error, classes->names, classes->count, CLASSES_SHOWN);
}

void classes_free(struct classes *classes)
{
    free(classes->names);
    free(classes->of_label);
    free(classes->of_key);
    dictionary_free(&classes->keys);
    arena_free(&classes->arena);
    *classes = (struct classes){0};
}
