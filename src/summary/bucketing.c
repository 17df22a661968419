#include "summary/bucketing.h"

#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>

enum { FIRST_ROWS = 2048, CHUNK = 2048 };

/* A kept row is its numbers, and then its weight if it has one. Its numbers are the actual and the
 * predicted, or the scores and the actual place. */
static size_t numbers_of_row(const struct bucketing *bucketing)
{
    return (bucketing->shape.width ? bucketing->shape.width + 1 : 2) + bucketing->weighted;
}

void bucketing_start(const struct bucketing *bucketing, struct store *store)
{
    store->piles[FIRST_ROWS_PILE].item_size = numbers_of_row(bucketing) * sizeof(double);
    store->piles[BUCKET_PILE].item_size =
        bucketing->buckets * store->ledger.plan.size * sizeof(double);
}

static uint32_t draw_bucket(uint64_t seed, uint64_t row, size_t buckets)
{
    struct random random = random_start(seed, row);
    return (uint32_t)((random_bits(&random) >> 32) * buckets >> 32);
}

void bucketing_prepare(const struct bucketing *bucketing, const struct store *store,
                       const struct rows *rows, struct deposit *deposit)
{
    RESERVE(deposit->buckets, deposit->bucket_capacity, rows->count);
    /* The value enters too, or else the like-numbered rows of all machines would fall together. */
    const double *values = rows->width ? rows->scores : rows->predicted;
    for (size_t i = 0, step = MAXIMUM(rows->width, 1); i < rows->count; i++)
        deposit->buckets[i] = draw_bucket(bucketing->seed,
                                          (rows->first + i) * UINT64_C(0x9e3779b97f4a7c15) ^
                                              key_of_number(values[i * step]),
                                          bucketing->buckets);
    struct rows bucketed = *rows;
    bucketed.parts = deposit->buckets;
    if (!rows->parts)
        ledger_prepare(&store->ledger, &bucketed, &deposit->terms);
}

static struct part_buckets *part_at(struct bucketing *bucketing, uint32_t part)
{
    EXTEND_ZEROED(bucketing->parts, bucketing->part_count, bucketing->part_capacity,
                  (size_t)part + 1);
    return &bucketing->parts[part];
}

static uint32_t first_bucket(struct bucketing *bucketing, struct store *store, uint32_t part)
{
    struct part_buckets *own = part_at(bucketing, part);
    struct pile *pile = &store->piles[BUCKET_PILE];
    if (!own->block) {
        memset(pile_room(pile, 1, true), 0, pile->item_size);
        pile->parts[pile->count++] = part;
        own->block = (uint32_t)pile->count;
    }
    return (own->block - 1) * (uint32_t)bucketing->buckets;
}

/* The blocks of the pile, seen as one ledger with a part for each bucket. */
static struct ledger all_buckets(const struct bucketing *bucketing, const struct store *store)
{
    const struct pile *pile = &store->piles[BUCKET_PILE];
    return (struct ledger){store->ledger.plan, (double *)pile->items,
                           .part_count = pile->count * bucketing->buckets};
}

static void keep_row(struct pile *pile, const struct rows *rows, size_t i)
{
    double *numbers = pile_room(pile, 1, rows->parts);
    if (rows->width) {
        numbers = mempcpy(numbers, rows->scores + i * rows->width, rows->width * sizeof *numbers);
        *numbers++ = rows->places[i];
    } else {
        *numbers++ = rows->actual[i];
        *numbers++ = rows->predicted[i];
    }
    if (rows->weights)
        *numbers = rows->weights[i];
    if (rows->parts)
        pile->parts[pile->count] = rows->parts[i];
    pile->count++;
}

/* Moves the terms and weights of the rows that go to buckets up to the front. */
static void close_gaps(struct rows *rows, const uint32_t *staying, size_t count, size_t term_count,
                       double *terms, double *weights)
{
    for (size_t t = 0; t < term_count; t++)
        for (size_t i = 0; i < count; i++)
            terms[t * count + i] = terms[t * rows->count + staying[i]];
    for (size_t i = 0; rows->weights && i < count; i++)
        weights[i] = rows->weights[staying[i]];
    rows->weights = rows->weights ? weights : NULL;
    rows->count = count;
}

void bucketing_commit(struct bucketing *bucketing, struct store *store, const struct rows *rows,
                      struct deposit *deposit)
{
    struct ledger_entry *entry = rows->parts ? &deposit->entry : &deposit->terms;
    struct rows bucketed = *rows;
    bucketed.parts = deposit->buckets;
    if (rows->parts || !part_at(bucketing, 0)->block) {
        uint32_t *staying = allocate(rows->count, sizeof *staying);
        size_t count = 0;
        for (uint32_t i = 0; i < rows->count; i++) {
            uint32_t part = rows->parts ? rows->parts[i] : 0;
            struct part_buckets *own = part_at(bucketing, part);
            if (own->first_rows < FIRST_ROWS) {
                own->first_rows++;
                keep_row(&store->piles[FIRST_ROWS_PILE], rows, i);
                continue;
            }
            bucketed.parts[count] = first_bucket(bucketing, store, part) + bucketed.parts[i];
            staying[count++] = i;
        }
        RESERVE(deposit->weights, deposit->weight_capacity, count);
        if (count < rows->count)
            close_gaps(&bucketed, staying, count, store->ledger.plan.term_count, entry->numbers,
                       deposit->weights);
        free(staying);
    }
    struct ledger buckets = all_buckets(bucketing, store);
    if (bucketed.count)
        ledger_commit(&buckets, &bucketed, entry);
}

static void merge_block(const struct ledger *into, uint32_t first, size_t count,
                        const double *cells)
{
    for (uint32_t i = 0; i < count; i++)
        moments_merge(ledger_part(into, first + i),
                      (struct moments){&into->plan, (double *)cells + i * into->plan.size}, 1);
}

struct moments bucket_of_part(struct bucketing *bucketing, struct store *store, uint32_t part,
                              uint32_t bucket)
{
    uint32_t first = first_bucket(bucketing, store, part);
    double *cells = (double *)store->piles[BUCKET_PILE].items;
    return (struct moments){&store->ledger.plan,
                            cells + (first + bucket) * store->ledger.plan.size};
}

/* Each row is a unit of its own if `singly`. */
static void deal_rows(struct ledger *units, const struct rows *rows, bool singly, uint64_t seed)
{
    struct ledger_entry entry = {0};
    uint32_t parts[CHUNK];
    for (size_t from = 0; from < rows->count; from += CHUNK) {
        struct rows chunk = rows_slice(rows, from, MINIMUM(CHUNK, rows->count - from));
        for (size_t i = 0; i < chunk.count; i++)
            parts[i] = singly ? (uint32_t)(chunk.first + i)
                              : draw_bucket(seed, chunk.first + i, units->part_count);
        chunk.parts = parts;
        ledger_prepare(units, &chunk, &entry);
        ledger_commit(units, &chunk, &entry);
    }
    free(entry.numbers);
}

struct ledger units_of_rows(const struct moments_plan *plan, const struct rows *rows, uint64_t seed)
{
    struct ledger units = {.plan = *plan};
    ledger_reserve(&units, MINIMUM(rows->count, MOST_BUCKETS));
    deal_rows(&units, rows, rows->count <= MOST_BUCKETS, seed);
    return units;
}

static struct rows unpack(const struct bucketing *bucketing, struct handful kept)
{
    struct rows rows = bucketing->shape;
    size_t width = rows.width, step = numbers_of_row(bucketing);
    rows.count = kept.count;
    rows.weights = bucketing->weighted ? allocate(kept.count, sizeof(double)) : NULL;
    if (width) {
        rows.scores = allocate(kept.count * width, sizeof(double));
        rows.places = allocate(kept.count, sizeof(uint32_t));
    } else {
        rows.actual = allocate(kept.count, sizeof(double));
        rows.predicted = allocate(kept.count, sizeof(double));
    }
    for (size_t i = 0; i < kept.count; i++) {
        const double *numbers = (const double *)kept.items + i * step;
        if (width) {
            memcpy(rows.scores + i * width, numbers, width * sizeof *numbers);
            rows.places[i] =
                (uint32_t)MINIMUM(MAXIMUM(numbers[width], 0), (double)(place_count(width) - 1));
        } else {
            rows.actual[i] = numbers[0];
            rows.predicted[i] = numbers[1];
        }
        if (rows.weights)
            rows.weights[i] = numbers[step - 1];
    }
    return rows;
}

void bucketing_absorb(struct bucketing *bucketing, struct store *store, uint32_t part,
                      struct handful kept, uint64_t first)
{
    struct rows rows = unpack(bucketing, kept);
    struct deposit deposit = {0};
    rows.first = first;
    rows.parts = allocate(rows.count, sizeof *rows.parts);
    for (size_t i = 0; i < rows.count; i++)
        rows.parts[i] = part;
    store_prepare(store, &rows, &deposit);
    bucketing_prepare(bucketing, store, &rows, &deposit);
    bucketing_commit(bucketing, store, &rows, &deposit);
    deposit_free(&deposit);
    rows_free(&rows);
}

struct ledger units_of_parts(const struct bucketing *bucketing, const struct store *store,
                             struct part_list parts)
{
    const struct pile *first_rows = &store->piles[FIRST_ROWS_PILE];
    struct ledger units = {.plan = store->ledger.plan};
    struct moments total = ledger_total(&store->ledger, parts);
    size_t count = (size_t)total.cells[ROWS_CELL], dealt = 0;
    free(total.cells);
    ledger_reserve(&units, MINIMUM(count, bucketing->buckets));
    bool singly = count <= bucketing->buckets;
    for (size_t i = 0; i < parts.count; i++) {
        uint32_t part = parts.parts[i];
        struct rows rows = unpack(bucketing, pile_part(first_rows, part));
        rows.first = dealt;
        dealt += rows.count;
        deal_rows(&units, &rows, singly, bucketing->seed);
        rows_free(&rows);
        struct handful blocks = pile_part(&store->piles[BUCKET_PILE], part);
        for (size_t block = 0; !singly && block < blocks.count; block++)
            merge_block(&units, 0, bucketing->buckets,
                        (double *)blocks.items + block * bucketing->buckets * units.plan.size);
    }
    return units;
}
