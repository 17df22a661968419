#include "cv/answers.h"

#include "input/columns.h"
#include "input/number.h"

#include <math.h>
#include <stdlib.h>

/* With more different values than this, whole numbers may well be counts or prices. */
enum { MOST_CODES = 20, FEWEST_DOUBTFUL = 4 };

/* A zeroed one has seen nothing. */
struct contents {
    uint64_t numbers, words;
    bool has_fraction;
    double distinct[MOST_CODES + 1];
    size_t distinct_count;
};

struct inspection {
    size_t column;
    struct contents contents;
};

static void note_distinct(struct contents *contents, double number)
{
    if (contents->distinct_count > MOST_CODES)
        return;
    for (size_t i = 0; i < contents->distinct_count; i++)
        if (contents->distinct[i] == number)
            return;
    contents->distinct[contents->distinct_count++] = number;
}

static void inspect_batch(void *context, struct batch *batch, void *scratch)
{
    const struct inspection *inspection = context;
    const struct dialect *dialect = &batch->layout->dialect;
    struct contents *found = memset(scratch, 0, sizeof *found);
    for (size_t row = 0; row < batch->count; row++) {
        struct text value = batch_value(batch, row, inspection->column);
        double number;
        if (parse_with_either_mark(value, dialect->decimal_comma, &number)) {
            found->numbers++;
            found->has_fraction |= number != floor(number);
            note_distinct(found, number);
        } else {
            found->words += !is_missing(batch->layout->options, value);
        }
    }
}

static bool add_contents(void *context, struct batch *batch, void *scratch, struct error *error)
{
    (void)batch, (void)error;
    struct contents *all = &((struct inspection *)context)->contents;
    const struct contents *found = scratch;
    all->numbers += found->numbers;
    all->words += found->words;
    all->has_fraction |= found->has_fraction;
    for (size_t i = 0; i < found->distinct_count; i++)
        note_distinct(all, found->distinct[i]);
    return true;
}

bool answers_are_numbers(const struct answers *target, struct table *table, bool *numbers,
                         struct error *error)
{
    struct inspection inspection = {.column = target->column};
    struct consumer consumer = {&inspection, sizeof(struct contents), inspect_batch, add_contents,
                                NULL};
    if (!table_read(table, &consumer, error))
        return false;
    /* A few words among numbers are faults, which reading the numbers will point out. */
    const struct contents *contents = &inspection.contents;
    bool numeric = contents->numbers > contents->words;
    size_t distinct = contents->distinct_count;
    *numbers = numeric && contents->has_fraction;
    if (*numbers || !numeric || distinct < FEWEST_DOUBTFUL ||
        distinct <= MINIMUM(MOST_CODES, contents->numbers / 2))
        return true;
    return fail(error,
                "\"%.*s\" holds many different whole numbers; give -m rmse if they are amounts, "
                "or -m accuracy if they are classes",
                TEXT_SHOWN(target->name));
}

struct loading {
    struct answers *target;
    struct buffer items;
    bool any_missing;
};

struct loaded {
    struct buffer items;
    bool any_missing;
};

static void decode_batch(void *context, struct batch *batch, void *scratch)
{
    const struct answers *target = ((struct loading *)context)->target;
    struct loaded *loaded = scratch;
    size_t size = target->labels ? sizeof(uint32_t) : sizeof(double);
    loaded->items.length = 0;
    void *items = buffer_room(&loaded->items, batch->count * size);
    loaded->any_missing = target->labels
                              ? batch_labels(batch, target->column, target->labels, items)
                              : batch_numbers(batch, target->column, items);
    loaded->items.length = batch->count * size;
}

static bool keep_batch(void *context, struct batch *batch, void *scratch, struct error *error)
{
    (void)batch, (void)error;
    struct loading *loading = context;
    const struct loaded *loaded = scratch;
    buffer_add(&loading->items, buffer_text(&loaded->items));
    loading->any_missing |= loaded->any_missing;
    return true;
}

static void release_batch(void *scratch)
{
    buffer_free(&((struct loaded *)scratch)->items);
}

bool answers_read(struct answers *target, struct table *table, bool numbers, struct error *error)
{
    struct loading loading = {.target = target};
    struct consumer consumer = {&loading, sizeof(struct loaded), decode_batch, keep_batch,
                                release_batch};
    target->labels = numbers ? NULL : labels_create(LABELS_ARE_CLASSES);
    if (!table_read(table, &consumer, error)) {
        buffer_free(&loading.items);
        return false;
    }
    void *items = loading.items.data;
    target->rows = table_rows(table);
    target->numbers = numbers ? items : NULL;
    target->class_of_row = numbers ? NULL : items;
    if (loading.any_missing)
        target->missing = allocate(target->rows, sizeof *target->missing);
    for (size_t row = 0; target->missing && row < target->rows; row++)
        target->missing[row] =
            numbers ? isnan(target->numbers[row]) : target->class_of_row[row] == MISSING_LABEL;
    return true;
}

bool answers_settle(struct answers *target, const bool *left_out,
                    const struct class_options *options, struct error *error)
{
    if (!target->labels)
        return true;
    uint32_t *of_row = target->class_of_row;
    uint8_t *seen = allocate_zeroed(labels_count(target->labels), 1);
    for (size_t row = 0; row < target->rows; row++)
        if (!left_out || !left_out[row])
            seen[of_row[row]] = SEEN_ACTUAL;
    bool ok = classes_settle(&target->classes, target->labels, seen, options, error);
    free(seen);
    if (!ok)
        return false;
    bool differ = false;
    for (size_t row = 0, first = NO_CLASS; row < target->rows; row++) {
        if (left_out && left_out[row])
            continue;
        of_row[row] = target->classes.of_label[of_row[row]];
        first = first == NO_CLASS ? of_row[row] : first;
        differ |= of_row[row] != first;
    }
    return differ || fail(error, "\"%.*s\" has only one class, so there is nothing to predict",
                          TEXT_SHOWN(target->name));
}

void answers_free(struct answers *target)
{
    free(target->missing);
    free(target->numbers);
    free(target->class_of_row);
    labels_free(target->labels);
    classes_free(&target->classes);
}
