#include "input/labels.h"

#include "base/arena.h"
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

/* The same bytes may mean another text in another dialect. */
enum flavour { STANDARD, DECIMAL_COMMA, BACKSLASHES = 2, NO_QUOTES = 4, LITERAL = 6 };

/* A lexicon with more bits than this is likely to be outside the cache. */
enum { CACHED_BITS = 18, LOOKAHEAD = 16 };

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
                                 : STANDARD) |
           (dialect->decimal_comma ? DECIMAL_COMMA : STANDARD);
}

/* Most texts are their own standard spelling, and then need only one entry. */
static struct word word_of_label(struct text text)
{
    return word_of_text(text, text.length && text.data[0] == '"' ? LITERAL : STANDARD);
}

static uint32_t number_text(struct labels *labels, struct text text)
{
    struct word word = word_of_label(text);
    uint32_t id;
    if (lexicon_find(&labels->lexicon, word, &id))
        return id;
    RESERVE(labels->texts, labels->capacity, labels->count + 1);
    labels->texts[labels->count] = arena_copy(&labels->arena, text);
    lexicon_add(&labels->lexicon, word, (uint32_t)labels->count);
    return (uint32_t)labels->count++;
}

uint32_t labels_add(struct labels *labels, struct text text)
{
    uint32_t id;
    if (lexicon_find(&labels->lexicon, word_of_label(text), &id))
        return id;
    pthread_mutex_lock(&labels->lock);
    id = number_text(labels, text);
    pthread_mutex_unlock(&labels->lock);
    return id;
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
    uint32_t id;
    if (labels->count < limit_of(labels))
        return number_text(labels, text);
    return lexicon_find(&labels->lexicon, word_of_label(text), &id) ? id : TOO_MANY;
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
                     "there are more than the limit of 1,000,000 classes; scores go with --score, "
                     "and other numbers to mleval-regress");
}

/* For a word that is not at its home in the lexicon, or that is no label. */
static uint32_t number_slowly(struct batch *batch, size_t row, size_t column, struct labels *labels,
                              const struct word *word)
{
    uint32_t id;
    if (!word || !lexicon_find(&labels->lexicon, *word, &id)) {
        struct text value = batch_value(batch, row, column);
        pthread_mutex_lock(&labels->lock);
        id = number_value(labels, batch->layout, value);
        if (word)
            lexicon_add(&labels->lexicon, *word, id);
        pthread_mutex_unlock(&labels->lock);
    }
    if (id >= MISSING_LABEL)
        reject_label(batch, row, column, labels, id);
    return id;
}

/* Numbers the rows from `*next` on, and stops at one that is not found at once. */
VECTORISED(number_quickly,
           (const struct batch *batch, uint32_t field, struct lexicon_view view,
            uint32_t *restrict ids, size_t *next),
           (batch, field, view, ids, next))
{
    const enum flavour flavour = flavour_of(&batch->layout->dialect);
    const char *data = batch->data;
    const uint32_t *ends = batch->ends + field, *rows = batch->rows;
    const size_t count = batch->count;
    const size_t fetching = 64 - view.shift > CACHED_BITS ? count : 0;
    size_t row = *next;
    for (; row < count; row++) {
        if (UNLIKELY(row + LOOKAHEAD < fetching)) {
            struct text later = field_between(data, ends + rows[row + LOOKAHEAD]);
            __builtin_prefetch(lexicon_home(view, word_in_place(later, flavour)));
        }
        struct word word = word_in_place(field_between(data, ends + rows[row]), flavour);
        const struct lexicon_entry *entry = lexicon_home(view, word);
        if (UNLIKELY(!entry_holds(entry, word) || entry->number >= MISSING_LABEL))
            break;
        ids[row] = entry->number;
    }
    *next = row;
}

bool batch_labels(struct batch *batch, size_t column, struct labels *labels, uint32_t *ids)
{
    uint32_t field = batch->layout->places[column].field;
    if (field == NO_FIELD) {
        uint32_t id = batch->count ? number_slowly(batch, 0, column, labels, NULL) : 0;
        for (size_t row = 0; row < batch->count; row++)
            ids[row] = id;
        return id == MISSING_LABEL;
    }
    bool any_missing = false;
    for (size_t row = 0;; row++) {
        number_quickly(batch, field, lexicon_view(&labels->lexicon), ids, &row);
        if (row >= batch->count)
            return any_missing;
        struct word word =
            word_in_place(batch_raw(batch, row, field), flavour_of(&batch->layout->dialect));
        ids[row] = number_slowly(batch, row, column, labels, &word);
        any_missing |= ids[row] == MISSING_LABEL;
    }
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
