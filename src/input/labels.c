#include "input/labels.h"

#include "base/arena.h"
#include "base/cpu.h"
#include "base/lexicon.h"
#include "base/unicode.h"
#include "input/bounds.h"
#include "input/columns.h"
#include "input/number.h"
#include "input/order.h"

#include <pthread.h>
#include <stdlib.h>

/* The lexicon maps fields, just as files spell them, to ids. So quotes, padding and Unicode are
 * dealt with once for each spelling. Its other numbers say what is wrong with a field. */
#define NOT_UTF8 (MISSING_LABEL + 1)
#define HOLDS_NUL (MISSING_LABEL + 2)
#define TOO_LONG (MISSING_LABEL + 3)
#define TOO_MANY (MISSING_LABEL + 4)

/* The same bytes may mean another text in another dialect. A decimal comma adds 1. */
enum flavour { STANDARD = 1, BACKSLASHES = 3, NO_QUOTES = 5, LITERAL = 7 };

enum { CHUNK = 64 };

struct labels {
    enum label_use use;
    struct lexicon lexicon;
    pthread_mutex_t lock;
    struct text *texts;
    size_t count, capacity;
    struct arena arena;
    struct buffer clean;
};

struct labels *labels_create(enum label_use use)
{
    struct labels *labels = allocate_zeroed(1, sizeof *labels);
    labels->use = use;
    lexicon_init(&labels->lexicon);
    pthread_mutex_init(&labels->lock, NULL);
    return labels;
}

static enum flavour flavour_of(const struct dialect *dialect)
{
    return (dialect->no_quotes   ? NO_QUOTES
            : dialect->backslash ? BACKSLASHES
                                 : STANDARD) +
           dialect->decimal_comma;
}

/* Most texts are their own standard spelling, and then need only one entry. */
static struct word word_of_label(struct text text)
{
    return word_of_text(text, text.length && text.data[0] == '"' ? LITERAL : STANDARD);
}

static uint32_t number_text(struct labels *labels, struct text text)
{
    struct word word = word_of_label(text);
    uint32_t id = lexicon_find(&labels->lexicon, word);
    if (id != NO_NUMBER)
        return id;
    RESERVE(labels->texts, labels->capacity, labels->count + 1);
    labels->texts[labels->count] = arena_copy(&labels->arena, text);
    lexicon_add(&labels->lexicon, word, (uint32_t)labels->count);
    return (uint32_t)labels->count++;
}

uint32_t labels_add(struct labels *labels, struct text text)
{
    uint32_t id = lexicon_find(&labels->lexicon, word_of_label(text));
    if (id != NO_NUMBER)
        return id;
    pthread_mutex_lock(&labels->lock);
    id = number_text(labels, text);
    pthread_mutex_unlock(&labels->lock);
    return id;
}

void labels_add_all(struct labels *labels, const char *texts, size_t length, size_t count,
                    uint32_t *ids)
{
    const struct word mask = word_mask(length & SHORT_WORD, STANDARD);
    struct word words[CHUNK];
    for (size_t from = 0; from < count; from += CHUNK, texts += CHUNK * length) {
        size_t some = MINIMUM(CHUNK, count - from);
        for (size_t i = 0; i < some; i++)
            if (length <= SHORT_WORD && texts[i * length] != '"')
                cut_word(&words[i], texts + i * length, &mask);
            else
                words[i] = word_of_label((struct text){texts + i * length, length});
        if (lexicon_find_all(&labels->lexicon, words, some, ids + from) != NO_NUMBER)
            continue;
        for (size_t i = 0; i < some; i++)
            if (ids[from + i] == NO_NUMBER)
                ids[from + i] = labels_add(labels, (struct text){texts + i * length, length});
    }
}

static size_t limit_of(const struct labels *labels)
{
    return labels->use == LABELS_ARE_CLASSES ? MAX_CLASSES : MAX_GROUPS;
}

static uint32_t number_value(struct labels *labels, const struct layout *layout, struct text value)
{
    if (value.length > MAX_LABEL_BYTES)
        return TOO_LONG;
    if (memchr(value.data, '\0', value.length))
        return HOLDS_NUL;
    labels->clean.length = 0;
    if (!buffer_add_composed(&labels->clean, value))
        return NOT_UTF8;
    struct text text = buffer_text(&labels->clean);
    if (labels->use == LABELS_ARE_CLASSES) {
        if (is_missing(layout->options, text))
            return MISSING_LABEL;
        char *comma = memchr(labels->clean.data, ',', text.length);
        if (comma && layout->dialect.decimal_comma && parse_number(text, ',', &(double){0}))
            *comma = '.';
    }
    if (labels->count < limit_of(labels))
        return number_text(labels, text);
    return MINIMUM(lexicon_find(&labels->lexicon, word_of_label(text)), TOO_MANY);
}

static void reject_label(struct batch *batch, size_t row, size_t column,
                         const struct labels *labels, uint32_t fault)
{
    struct text value = batch_value(batch, row, column);
    if (fault == MISSING_LABEL)
        batch_reject_missing(batch, row, column, value);
    else if (fault == NOT_UTF8)
        batch_reject(batch, row, column, "\"%.*s\" is not UTF-8; convert the file with iconv",
                     TEXT_SHOWN(value));
    else if (fault == HOLDS_NUL)
        batch_reject(batch, row, column, "the label holds a NUL byte");
    else if (fault == TOO_LONG)
        batch_reject(batch, row, column, "the label is longer than the limit of 4 KiB");
    else if (labels->use == LABELS_ARE_GROUPS)
        batch_reject(batch, row, column, GROUP_LIMIT_MESSAGE);
    else
        batch_reject(batch, row, column,
                     CLASS_LIMIT_MESSAGE "; scores go with --score, "
                                         "and other numbers to mleval-regress");
}

/* Remembers the result under the word, if there is one. */
static uint32_t number_field(struct batch *batch, size_t row, size_t column, struct labels *labels,
                             const struct word *word)
{
    struct text value = batch_value(batch, row, column);
    pthread_mutex_lock(&labels->lock);
    uint32_t id = number_value(labels, batch->layout, value);
    if (word)
        lexicon_add(&labels->lexicon, *word, id);
    pthread_mutex_unlock(&labels->lock);
    return id;
}

/* Takes all the fields for short, without a branch, and says whether they were. */
VECTORISED(find_short_words,
           (const struct batch *batch, uint32_t field, size_t from, size_t count,
            const struct word *masks, struct word *restrict words, bool *all_short),
           (batch, field, from, count, masks, words, all_short))
{
    const char *data = batch->data;
    const uint32_t *ends = batch->ends + field, *rows = batch->rows + from;
    size_t lengths = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        struct text raw = field_between(data, ends + rows[i]);
        lengths |= raw.length;
        cut_word(&words[i], raw.data, &masks[raw.length & SHORT_WORD]);
    }
    *all_short = lengths <= SHORT_WORD;
}

static void find_long_words(const struct batch *batch, uint32_t field, size_t from, size_t count,
                            struct word *words)
{
    for (size_t i = 0; i < count; i++) {
        struct text raw = batch_raw(batch, from + i, field);
        if (raw.length > SHORT_WORD)
            words[i] = word_of_text(raw, flavour_of(&batch->layout->dialect));
    }
}

static bool number_constant(struct batch *batch, size_t column, struct labels *labels,
                            uint32_t *ids)
{
    uint32_t id = batch->count ? number_field(batch, 0, column, labels, NULL) : 0;
    if (id >= MISSING_LABEL)
        reject_label(batch, 0, column, labels, id);
    for (size_t row = 0; row < batch->count; row++)
        ids[row] = id;
    return id == MISSING_LABEL;
}

bool batch_labels(struct batch *batch, size_t column, struct labels *labels, uint32_t *ids)
{
    uint32_t field = batch->layout->places[column].field;
    if (field == NO_FIELD)
        return number_constant(batch, column, labels, ids);
    struct word masks[SHORT_WORD + 1], words[CHUNK];
    for (size_t length = 0; length <= SHORT_WORD; length++)
        masks[length] = word_mask(length, flavour_of(&batch->layout->dialect));
    bool any_missing = false, all_short;
    for (size_t from = 0; from < batch->count; from += CHUNK) {
        size_t count = MINIMUM(CHUNK, batch->count - from);
        find_short_words(batch, field, from, count, masks, words, &all_short);
        if (!all_short)
            find_long_words(batch, field, from, count, words);
        if (lexicon_find_all(&labels->lexicon, words, count, ids + from) < MISSING_LABEL)
            continue;
        for (size_t row = from; row < MINIMUM(from + count, batch->count); row++) {
            if (ids[row] == NO_NUMBER)
                ids[row] = number_field(batch, row, column, labels, &words[row - from]);
            if (ids[row] >= MISSING_LABEL)
                reject_label(batch, row, column, labels, ids[row]);
            any_missing |= ids[row] == MISSING_LABEL;
        }
    }
    return any_missing;
}

size_t labels_count(struct labels *labels)
{
    pthread_mutex_lock(&labels->lock);
    size_t count = labels->count;
    pthread_mutex_unlock(&labels->lock);
    return count;
}

struct text labels_text(struct labels *labels, uint32_t id)
{
    pthread_mutex_lock(&labels->lock);
    struct text text = labels->texts[id];
    pthread_mutex_unlock(&labels->lock);
    return text;
}

const struct text *labels_texts(const struct labels *labels)
{
    return labels->texts;
}

uint32_t *labels_in_order(struct labels *labels, unsigned jobs)
{
    return order_of_texts(labels->texts, labels->count, jobs);
}

void labels_free(struct labels *labels)
{
    if (!labels)
        return;
    lexicon_free(&labels->lexicon);
    pthread_mutex_destroy(&labels->lock);
    free(labels->texts);
    arena_free(&labels->arena);
    buffer_free(&labels->clean);
    free(labels);
}
