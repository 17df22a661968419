#include "summary/tally.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <stdlib.h>

/* A collision costs a mispredicted branch, so small tables are kept nearly empty. */
enum { FIRST_SIZE = 1 << 12, SPARSE_SIZE = 1 << 16, CHUNK = 128, SQUARE_SIDE = 64 };

/* Rows of the square are one longer than its side, so that they fall on different cache sets. */
enum { SQUARE_CELLS = SQUARE_SIDE * (SQUARE_SIDE + 1) };

static struct counts new_counts(size_t size, bool weighted)
{
    return (struct counts){allocate_table(size, sizeof(struct keyed)),
                           weighted ? allocate_table(size, sizeof(struct mass)) : NULL,
                           .size = size};
}

static void free_counts(struct counts *counts)
{
    free(counts->slots);
    free(counts->masses);
    free(counts->square);
}

static void merge_mass(struct mass *into, struct mass from)
{
    sum_merge(&into->weight, from.weight);
    sum_merge(&into->squares, from.squares);
}

/* The top bits of a hash, so that a table that doubles is filled in order. */
ALWAYS_INLINE size_t home_of(const struct counts *table, uint64_t key)
{
    uint64_t mixed = key * UINT64_C(0x9e3779b97f4a7c15);
    return ((mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93)) >>
           (64 - __builtin_ctzll(table->size));
}

/* Returns the key's slot, which the caller must give some rows. */
ALWAYS_INLINE size_t claim(struct counts *table, uint64_t key, size_t at)
{
    while (UNLIKELY(table->slots[at].key != key || !table->slots[at].count)) {
        if (!table->slots[at].count) {
            table->slots[at].key = key;
            table->used++;
            break;
        }
        at = (at + 1) & (table->size - 1);
    }
    return at;
}

static void add_count(struct counts *table, struct keyed slot, const struct mass *mass)
{
    size_t at = claim(table, slot.key, home_of(table, slot.key));
    table->slots[at].count += slot.count;
    if (table->masses && mass)
        merge_mass(&table->masses[at], *mass);
}

/* Makes room for CHUNK more keys. */
static struct counts *table_with_room(struct tally *tally, unsigned worker)
{
    struct counts *table = tally->tables[worker];
    if (!table) {
        struct counts first = new_counts(FIRST_SIZE, tally->weighted);
        table = tally->tables[worker] = duplicate(&first, 1, sizeof first);
    }
    bool small = table->size < SPARSE_SIZE;
    if (table->used + CHUNK <= (small ? table->size / 8 : table->size / 4 * 3))
        return table;
    struct counts larger = new_counts(table->size * (small ? 4 : 2), tally->weighted);
    for (size_t at = 0; at < table->size; at++)
        if (table->slots[at].count)
            add_count(&larger, table->slots[at], table->masses ? &table->masses[at] : NULL);
    larger.square = table->square;
    table->square = NULL;
    free_counts(table);
    *table = larger;
    return table;
}

VECTORISED(count_chunk,
           (struct counts * shared, const struct rows *rows, size_t from, size_t count),
           (shared, rows, from, count))
{
    struct counts table = *shared;
    uint64_t keys[CHUNK];
    size_t homes[CHUNK];
    for (size_t i = 0; i < count; i++)
        keys[i] = tally_key(rows->parts ? rows->parts[from + i] : 0, rows->actual_labels[from + i],
                            rows->predicted_labels[from + i]);
    for (size_t i = 0; i < count; i++) {
        homes[i] = home_of(&table, keys[i]);
        __builtin_prefetch(&table.slots[homes[i]], 1);
    }
    for (size_t i = 0; i < count; i++) {
        homes[i] = claim(&table, keys[i], homes[i]);
        table.slots[homes[i]].count++;
    }
    for (size_t i = 0; table.masses && i < count; i++) {
        double weight = rows->weights[from + i];
        sum_add(&table.masses[homes[i]].weight, weight);
        sum_add(&table.masses[homes[i]].squares, weight * weight);
    }
    if (shared->used != table.used)
        shared->used = table.used;
}

struct tally tally_create(unsigned workers, bool weighted)
{
    return (struct tally){weighted, workers,
                          .tables = allocate_zeroed(workers, sizeof(struct counts *))};
}

/* Counts rows from `*next` on, and stops at a label that is outside the square. */
static void count_in_square(uint64_t *restrict square, const struct rows *rows, size_t *next)
{
    const uint32_t *actual = rows->actual_labels, *predicted = rows->predicted_labels;
    size_t row = *next;
    for (; row < rows->count && LIKELY((actual[row] | predicted[row]) < SQUARE_SIDE); row++)
        square[actual[row] * (SQUARE_SIDE + 1) + predicted[row]]++;
    *next = row;
}

void tally_add_rows(struct tally *tally, unsigned worker, const struct rows *rows)
{
    for (size_t from = 0; from < rows->count; from += CHUNK) {
        struct counts *table = table_with_room(tally, worker);
        if (!rows->parts && !tally->weighted) {
            if (!table->square)
                table->square = allocate_zeroed(SQUARE_CELLS, sizeof *table->square);
            count_in_square(table->square, rows, &from);
        }
        count_chunk(table, rows, from, MINIMUM(CHUNK, rows->count - from));
    }
}

void tally_add_count(struct tally *tally, uint64_t key, uint64_t rows, struct mass mass)
{
    add_count(table_with_room(tally, 0), (struct keyed){key, {rows}}, &mass);
}

static void append_used(struct counts *list, const struct counts *table)
{
    for (size_t at = 0; at < table->size; at++) {
        list->slots[list->used] = table->slots[at];
        if (list->masses)
            list->masses[list->used] = table->masses[at];
        list->used += table->slots[at].count != 0;
    }
}

static void empty_square(struct tally *tally, unsigned worker)
{
    const uint64_t *square = tally->tables[worker]->square;
    for (size_t at = 0; square && at < SQUARE_CELLS; at++)
        if (square[at]) {
            uint64_t key = tally_key(0, at / (SQUARE_SIDE + 1), at % (SQUARE_SIDE + 1));
            add_count(table_with_room(tally, worker), (struct keyed){key, {square[at]}}, NULL);
        }
}

void tally_gather(struct tally *tally)
{
    size_t used = 0;
    for (unsigned worker = 0; worker < tally->workers; worker++)
        if (tally->tables[worker]) {
            empty_square(tally, worker);
            used += tally->tables[worker]->used;
        }
    tally->all = new_counts(used + 1, tally->weighted);
    for (unsigned worker = 0; worker < tally->workers; worker++) {
        struct counts *table = tally->tables[worker];
        if (table) {
            append_used(&tally->all, table);
            free_counts(table);
        }
        free(table);
        tally->tables[worker] = NULL;
    }
}

/* Masses cannot ride through the sort, so they follow by index. */
static void sort_with_masses(struct counts *list, unsigned jobs)
{
    struct counts sorted = new_counts(list->used, true);
    for (; sorted.used < list->used; sorted.used++)
        sorted.slots[sorted.used] = (struct keyed){list->slots[sorted.used].key, {sorted.used}};
    sort_keyed(sorted.slots, sorted.used, jobs);
    for (size_t i = 0; i < sorted.used; i++) {
        sorted.masses[i] = list->masses[sorted.slots[i].index];
        sorted.slots[i] = list->slots[sorted.slots[i].index];
    }
    free_counts(list);
    *list = sorted;
}

static void sort_and_combine(struct counts *list, unsigned jobs)
{
    if (list->masses)
        sort_with_masses(list, jobs);
    else
        sort_keyed(list->slots, list->used, jobs);
    size_t last = 0;
    for (size_t i = 1; i < list->used; i++) {
        bool same = list->slots[i].key == list->slots[last].key;
        uint64_t earlier = same ? list->slots[last].count : 0;
        if (list->masses && same)
            merge_mass(&list->masses[last], list->masses[i]);
        else if (list->masses)
            list->masses[last + 1] = list->masses[i];
        last += !same;
        list->slots[last] = (struct keyed){list->slots[i].key, {earlier + list->slots[i].count}};
    }
    list->used = MINIMUM(list->used, last + 1);
}

void tally_settle(struct tally *tally, const uint32_t *class_of_label, size_t part_count,
                  unsigned jobs)
{
    struct counts *all = &tally->all;
    for (size_t i = 0; i < all->used; i++) {
        uint64_t key = all->slots[i].key;
        all->slots[i].key = tally_key(part_of_key(key), class_of_label[actual_of_key(key)],
                                      class_of_label[predicted_of_key(key)]);
    }
    sort_and_combine(all, jobs);
    tally->starts = allocate(part_count + 1, sizeof *tally->starts);
    for (size_t part = 0, at = 0; part <= part_count; part++) {
        while (at < all->used && part_of_key(all->slots[at].key) < part)
            at++;
        tally->starts[part] = at;
    }
}

static struct counts counts_of_part(const struct tally *tally, uint32_t part)
{
    size_t start = tally->starts[part], count = tally->starts[part + 1] - start;
    return (struct counts){tally->all.slots + start,
                           tally->weighted ? tally->all.masses + start : NULL, .used = count,
                           .size = count};
}

static struct counts pooled_counts(const struct tally *tally, struct part_list parts, unsigned jobs)
{
    size_t count = 0;
    for (size_t i = 0; i < parts.count; i++)
        count += counts_of_part(tally, parts.parts[i]).used;
    struct counts pooled = new_counts(count + 1, tally->weighted);
    for (size_t i = 0; i < parts.count; i++) {
        struct counts own = counts_of_part(tally, parts.parts[i]);
        append_used(&pooled, &own);
    }
    for (size_t i = 0; i < count; i++)
        pooled.slots[i].key &= tally_key(0, LABEL_MASK, LABEL_MASK);
    sort_and_combine(&pooled, jobs);
    return pooled;
}

uint64_t tally_cells(const struct tally *tally, struct part_list parts, unsigned jobs,
                     struct confusion *confusion)
{
    struct counts list = parts.count == 1 ? counts_of_part(tally, parts.parts[0])
                                          : pooled_counts(tally, parts, jobs);
    confusion->cell_count = list.used;
    confusion->cells = allocate(list.used, sizeof *confusion->cells);
    confusion->spreads = list.masses ? allocate(list.used, sizeof *confusion->spreads) : NULL;
    uint64_t total = 0;
    for (size_t i = 0; i < list.used; i++) {
        uint64_t key = list.slots[i].key, rows = list.slots[i].count;
        confusion->cells[i] =
            (struct cell){actual_of_key(key), predicted_of_key(key),
                          list.masses ? sum_value(list.masses[i].weight) : (double)rows};
        if (list.masses)
            confusion->spreads[i] =
                (struct cell_spread){(double)rows, sum_value(list.masses[i].squares)};
        total += rows;
    }
    if (parts.count != 1)
        free_counts(&list);
    return total;
}

void tally_free(struct tally *tally)
{
    for (unsigned worker = 0; worker < tally->workers; worker++)
        if (tally->tables[worker]) {
            free_counts(tally->tables[worker]);
            free(tally->tables[worker]);
        }
    free(tally->tables);
    free_counts(&tally->all);
    free(tally->starts);
}
