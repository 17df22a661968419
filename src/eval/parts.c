#include "eval/parts.h"

#include <stdlib.h>

void parts_add_key(struct parts *parts, struct text name, bool is_fold, bool skipping)
{
    size_t key = parts->key_count++;
    parts->names = reallocate(parts->names, parts->key_count, sizeof *parts->names);
    parts->values = reallocate(parts->values, parts->key_count, sizeof *parts->values);
    parts->names[key] = (struct text){text_copy(name), name.length};
    parts->values[key] = labels_create(is_fold ? LABELS_ARE_CLASSES : LABELS_ARE_GROUPS);
    parts->has_folds = is_fold;
    if (!parts->tuples && (key > 0 || (is_fold && skipping)))
        parts->tuples = labels_create(LABELS_ARE_GROUPS);
}

uint32_t parts_number(struct parts *parts, const uint32_t *ids)
{
    if (!parts->tuples)
        return parts->key_count ? ids[0] : 0;
    return labels_add(parts->tuples,
                      (struct text){(const char *)ids, parts->key_count * sizeof *ids});
}

size_t parts_count(const struct parts *parts)
{
    return parts->key_count ? labels_count(parts->tuples ? parts->tuples : parts->values[0]) : 1;
}

uint32_t parts_id(const struct parts *parts, uint32_t part, size_t key)
{
    uint32_t id = part;
    if (parts->tuples)
        memcpy(&id, labels_texts(parts->tuples)[part].data + key * sizeof id, sizeof id);
    return id;
}

struct part_gaps *parts_gaps(struct parts *parts, uint32_t part)
{
    EXTEND_ZEROED(parts->gaps, parts->gap_count, parts->gap_capacity, (size_t)part + 1);
    return &parts->gaps[part];
}

uint64_t parts_skipped(const struct parts *parts, struct part_list list)
{
    uint64_t skipped = 0;
    for (size_t i = 0; parts->gaps && i < list.count; i++)
        skipped += list.parts[i] < parts->gap_count ? parts->gaps[list.parts[i]].skipped : 0;
    return skipped;
}

void parts_free(struct parts *parts)
{
    for (size_t key = 0; key < parts->key_count; key++) {
        free((char *)parts->names[key].data);
        labels_free(parts->values[key]);
    }
    free(parts->names);
    free(parts->values);
    labels_free(parts->tuples);
    free(parts->gaps);
}
