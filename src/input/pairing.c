#include "input/pairing.h"

#include "base/hash.h"
#include "base/unicode.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LOOKAHEAD = 24, LEAST_SLOTS = 64 };

/* pandas turns whole numbers into 7.0 as soon as a column has had a gap. */
static struct text without_zero_fraction(struct text id)
{
    size_t end = id.length;
    while (end && id.data[end - 1] == '0')
        end--;
    if (end < 2 || end == id.length || id.data[--end] != '.')
        return id;
    for (size_t i = id.data[0] == '-'; i < end; i++)
        if (!is_digit(id.data[i]))
            return id;
    return (struct text){id.data, end};
}

struct text batch_id(struct batch *batch, size_t row, size_t column, struct buffer *room)
{
    struct text id = batch_value(batch, row, column);
    room->length = 0;
    if (!is_ascii(id) && buffer_add_composed(room, id))
        id = buffer_text(room);
    return without_zero_fraction(id);
}

static void take_prints(struct batch *batch, size_t column, bool keep_texts, struct batch_ids *ids)
{
    struct buffer composed = {0};
    RESERVE(ids->prints, ids->capacity, batch->count);
    ids->texts.length = 0;
    for (size_t row = 0; row < batch->count; row++) {
        struct text id = batch_id(batch, row, column, &composed);
        XXH128_hash_t hash = XXH3_128bits(id.data, id.length);
        ids->prints[row] = (struct id_print){hash.high64, (uint32_t)hash.low64, 0};
        if (keep_texts) {
            buffer_add(&ids->texts, id);
            buffer_add_byte(&ids->texts, '\0');
        }
    }
    buffer_free(&composed);
}

static bool same_id(struct id_print a, struct id_print b)
{
    return a.high == b.high && a.low == b.low;
}

static const char *id_of_row(const struct pairing *pairing, uint64_t row)
{
    const char *id = pairing->ids.data;
    while (row--)
        id += strlen(id) + 1;
    return id;
}

static struct id_print *home_of(const struct pairing *pairing, struct id_print print)
{
    return &pairing->prints[(unsigned __int128)print.high * pairing->capacity >> 64];
}

/* Where the id is, or else the free slot where it would go. */
static struct id_print *slot_for(const struct pairing *pairing, struct id_print print)
{
    struct id_print *slot = home_of(pairing, print), *end = pairing->prints + pairing->capacity;
    while (slot->row && !same_id(*slot, print))
        slot = slot + 1 == end ? pairing->prints : slot + 1;
    return slot;
}

static struct id_print *slot_of_row(const struct pairing *pairing, const struct batch_ids *ids,
                                    size_t row, size_t count)
{
    __builtin_prefetch(home_of(pairing, ids->prints[MINIMUM(row + LOOKAHEAD, count - 1)]));
    return slot_for(pairing, ids->prints[row]);
}

void pairing_expect(struct pairing *pairing, uint64_t rows)
{
    struct pairing old = *pairing;
    if (pairing->kind != BY_ID || rows + rows / 4 < old.capacity)
        return;
    pairing->capacity = MAXIMUM(MAXIMUM(rows + rows / 2, 2 * old.capacity), LEAST_SLOTS);
    pairing->prints = allocate_zeroed(pairing->capacity, sizeof *pairing->prints);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.prints[i].row)
            *slot_for(pairing, old.prints[i]) = old.prints[i];
    free(old.prints);
}

void pairing_prepare(const struct pairing *pairing, struct batch *batch, size_t column,
                     struct batch_ids *ids)
{
    if (pairing->kind != BY_POSITION)
        take_prints(batch, column, true, ids);
}

static void reject_repeated(struct batch *batch, size_t row, size_t column)
{
    struct text id = batch_value(batch, row, column);
    batch_reject(batch, row, column, "the id \"%.*s\" is repeated", TEXT_SHOWN(id));
}

static void add_to_table(struct pairing *pairing, struct batch *batch, size_t column,
                         const struct batch_ids *ids)
{
    pairing_expect(pairing, pairing->count + batch->count);
    for (size_t row = 0; row < batch->count; row++) {
        struct id_print *slot = slot_of_row(pairing, ids, row, batch->count);
        if (slot->row) {
            reject_repeated(batch, row, column);
            return;
        }
        *slot = ids->prints[row];
        slot->row = (uint32_t)(pairing->count + row + 1);
    }
}

void pairing_add(struct pairing *pairing, struct batch *batch, size_t column,
                 const struct batch_ids *ids)
{
    if (pairing->count + batch->count > UINT32_MAX)
        batch_reject(batch, UINT32_MAX - pairing->count, NO_COLUMN,
                     "there are more than the limit of 4,294,967,295 rows to pair");
    if (pairing->kind == BY_ID) {
        add_to_table(pairing, batch, column, ids);
    } else if (pairing->kind == BY_POSITION_WITH_IDS && batch->count) {
        RESERVE(pairing->prints, pairing->capacity, pairing->count + batch->count);
        memcpy(pairing->prints + pairing->count, ids->prints, batch->count * sizeof *ids->prints);
    }
    buffer_add(&pairing->ids, buffer_text(&ids->texts));
    pairing->count += batch->count;
}

void pairing_start(struct pairing *pairing)
{
    free(pairing->paired);
    pairing->paired = allocate_zeroed(pairing->count / 64 + 1, sizeof *pairing->paired);
    pairing_expect(pairing, pairing->count);
}

static void find_by_id(const struct pairing *pairing, struct batch *batch, size_t column,
                       struct batch_ids *ids)
{
    for (size_t row = 0; row < batch->count; row++) {
        ids->partners[row] = slot_of_row(pairing, ids, row, batch->count)->row - 1;
        if (ids->partners[row] == UINT32_MAX) {
            struct text id = batch_value(batch, row, column);
            batch_reject(batch, row, column, "the id \"%.*s\" is not in %s", TEXT_SHOWN(id),
                         pairing->name);
        }
    }
}

static void find_by_position(const struct pairing *pairing, struct batch *batch, size_t column,
                             struct batch_ids *ids)
{
    if (batch->first_row + batch->count > pairing->count)
        batch_reject(batch, pairing->count - MINIMUM(batch->first_row, pairing->count), NO_COLUMN,
                     "this row has no partner: %s has only %" PRIu64 " rows", pairing->name,
                     pairing->count);
    for (size_t row = 0; row < batch->count; row++) {
        uint64_t partner = batch->first_row + row;
        ids->partners[row] = (uint32_t)partner;
        if (pairing->kind == BY_POSITION || same_id(ids->prints[row], pairing->prints[partner]))
            continue;
        struct text id = batch_value(batch, row, column);
        batch_reject(batch, row, column,
                     "the id is \"%.*s\", but the same row of %s has \"%.80s\"; join the files "
                     "with --id",
                     TEXT_SHOWN(id), pairing->name, id_of_row(pairing, partner));
    }
}

void pairing_find(const struct pairing *pairing, struct batch *batch, size_t column,
                  struct batch_ids *ids)
{
    RESERVE(ids->partners, ids->partner_capacity, batch->count);
    if (pairing->kind != BY_POSITION)
        take_prints(batch, column, false, ids);
    if (pairing->kind == BY_ID)
        find_by_id(pairing, batch, column, ids);
    else
        find_by_position(pairing, batch, column, ids);
}

void pairing_claim(struct pairing *pairing, struct batch *batch, size_t column,
                   const struct batch_ids *ids)
{
    for (size_t row = 0; pairing->kind == BY_ID && row < batch->count; row++) {
        uint64_t *word = &pairing->paired[ids->partners[row] / 64];
        uint64_t bit = UINT64_C(1) << ids->partners[row] % 64;
        if (*word & bit)
            reject_repeated(batch, row, column);
        *word |= bit;
    }
}

bool pairing_finish(const struct pairing *pairing, const char *name, uint64_t rows,
                    struct error *error)
{
    if (rows == pairing->count)
        return true;
    if (pairing->kind != BY_ID)
        return fail(error, "%s has %" PRIu64 " rows, but %s has only %" PRIu64, pairing->name,
                    pairing->count, name, rows);
    uint64_t row = 0;
    while (pairing->paired[row / 64] >> row % 64 & 1)
        row++;
    return fail(error, "%s: the id \"%.80s\" is not in %s, which lacks %" PRIu64 " in all",
                pairing->name, id_of_row(pairing, row), name, pairing->count - rows);
}

void batch_ids_free(struct batch_ids *ids)
{
    free(ids->prints);
    free(ids->partners);
    buffer_free(&ids->texts);
}

void pairing_free(struct pairing *pairing)
{
    free(pairing->prints);
    free(pairing->paired);
    buffer_free(&pairing->ids);
}
