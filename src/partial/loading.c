#include "partial/loading.h"

#include "base/base64.h"
#include "input/bounds.h"
#include "partial/packing.h"
#include "partial/tables.h"

#include <stdlib.h>

static const struct partial_table *table_called(struct text name)
{
    const struct partial_table *const *table = partial_tables;
    while (*table && !text_equal(text_of((*table)->name), name))
        table++;
    return *table;
}

static bool number_label(struct labels *labels, const json_t *label, uint32_t limit, uint32_t *id,
                         struct error *error)
{
    if (!labels || !json_is_string(label) || json_string_length(label) > 4 * MAX_LABEL_BYTES)
        return false;
    *id = labels_add(labels, text_of_json(label));
    return *id < limit ||
           fail(error, limit == MAX_GROUPS ? GROUP_LIMIT_MESSAGE : CLASS_LIMIT_MESSAGE);
}

static bool number_labels(struct loader *loader, struct evaluation *evaluation,
                          const json_t *labels, struct item_run *run, struct error *error)
{
    run->label_count = json_array_size(labels);
    run->labels = RESERVE(loader->labels, loader->label_capacity, run->label_count);
    for (size_t i = 0; i < run->label_count; i++)
        if (!json_string_length(json_array_get(labels, i)) ||
            !number_label(evaluation->labels, json_array_get(labels, i), MAX_CLASSES,
                          &loader->labels[i], error))
            return false;
    return true;
}

/* The keys follow the run's count. Only a skipped row can be without a fold. */
static bool number_part(struct loader *loader, struct parts *parts, const json_t *entry,
                        bool skipped, uint32_t *part, struct error *error)
{
    RESERVE(loader->keys, loader->key_capacity, parts->key_count);
    for (size_t key = 0; key < parts->key_count; key++) {
        const json_t *value = json_array_get(entry, 1 + key);
        if (skipped && json_is_null(value) && parts->has_folds && key + 1 == parts->key_count)
            loader->keys[key] = MISSING_LABEL;
        else if (!number_label(parts->values[key], value, MAX_GROUPS, &loader->keys[key], error))
            return false;
    }
    *part = parts_number(parts, loader->keys);
    return *part < MAX_GROUPS || fail(error, GROUP_LIMIT_MESSAGE);
}

/* Returns how many numbers there are, or SIZE_MAX. */
static size_t decode(struct loader *loader, struct text data)
{
    loader->bytes.length = 0;
    if (!buffer_add_unbase64(&loader->bytes, data))
        return SIZE_MAX;
    RESERVE(loader->numbers, loader->number_capacity, loader->bytes.length);
    return unpack_numbers(&loader->bytes, loader->numbers);
}

bool load_line(struct loader *loader, struct evaluation *evaluation,
               const struct partial_head *head, const struct letter *letter, struct error *error)
{
    const json_t *entries = json_object_get(letter->members, "parts");
    const struct partial_table *table =
        table_called(text_of_json(json_object_get(letter->members, "table")));
    error_set(error, MALFORMED);
    if (!table || !(table->without_rows ? head->has_keys : head->has_columns))
        return false;
    size_t left = decode(loader, letter->data);
    struct item_run run = {.items = loader->numbers,
                           .width = table->width(evaluation, evaluation->available),
                           .places = head->places};
    if (left == SIZE_MAX || !run.width ||
        !number_labels(loader, evaluation, json_object_get(letter->members, "labels"), &run, error))
        return false;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        run.count = (size_t)json_integer_value(json_array_get(entry, 0));
        run.first = loader->items;
        loader->items += run.count;
        if (!run.count || run.count > left / run.width ||
            (!table->of_whole && !number_part(loader, &evaluation->parts, entry,
                                              table == &skipped_table, &run.part, error)) ||
            !table->load(evaluation, &run, error))
            return false;
        run.items += run.count * run.width;
        left -= run.count * run.width;
    }
    return !left;
}

void loader_free(struct loader *loader)
{
    buffer_free(&loader->bytes);
    free(loader->numbers);
    free(loader->labels);
    free(loader->keys);
}
