#include "base/lexicon.h"

#include "base/memory.h"

#include <stdlib.h>

/* A collision costs a mispredicted branch, so small tables are kept nearly empty. */
enum { FIRST_BITS = 12, SPARSE_BITS = 18 };

struct lexicon_table {
    struct lexicon_table *outgrown; /* kept, since a reader may still be in it */
    size_t mask;
    int shift;
    struct lexicon_entry entries[];
};

struct word word_of_text(struct text text, unsigned flavour)
{
    char padded[WORD_BYTES] = {0};
    if (text.length <= WORD_BYTES)
        text.data = text.length ? memcpy(padded, text.data, text.length) : padded;
    return word_in_place(text, flavour);
}

static struct lexicon_table *new_table(int bits)
{
    size_t size = (size_t)1 << bits;
    struct lexicon_table *table = allocate_zeroed(1, sizeof *table + size * sizeof *table->entries);
    table->mask = size - 1;
    table->shift = 64 - bits;
    return table;
}

void lexicon_init(struct lexicon *lexicon)
{
    lexicon->additions = 0;
    atomic_init(&lexicon->table, new_table(FIRST_BITS));
}

static struct lexicon_view view_of(const struct lexicon_table *table)
{
    return (struct lexicon_view){table->entries, table->shift};
}

struct lexicon_view lexicon_view(struct lexicon *lexicon)
{
    return view_of(atomic_load(&lexicon->table));
}

/* Where the word is, or else the free entry where it would go. */
static struct lexicon_entry *entry_for(struct lexicon_table *table, struct word word)
{
    for (size_t at = (size_t)(lexicon_home(view_of(table), word) - table->entries);; at++) {
        struct lexicon_entry *entry = &table->entries[at & table->mask];
        if (!atomic_load_explicit(&entry->tag, memory_order_relaxed) || entry_holds(entry, word))
            return entry;
    }
}

bool lexicon_find(struct lexicon *lexicon, struct word word, uint32_t *number)
{
    const struct lexicon_entry *entry = entry_for(atomic_load(&lexicon->table), word);
    if (!entry_holds(entry, word))
        return false;
    *number = entry->number;
    return true;
}

static void insert(struct lexicon_table *table, struct word word, uint32_t number)
{
    struct lexicon_entry *entry = entry_for(table, word);
    entry->low = word.low;
    entry->high = word.high;
    entry->number = number;
    atomic_store_explicit(&entry->tag, word.tag, memory_order_release);
}

static struct lexicon_table *grown(struct lexicon_table *old, int bits)
{
    struct lexicon_table *table = new_table(bits);
    table->outgrown = old;
    for (const struct lexicon_entry *entry = old->entries; entry <= old->entries + old->mask;
         entry++) {
        uint32_t tag = atomic_load_explicit(&entry->tag, memory_order_relaxed);
        if (tag)
            insert(table, (struct word){entry->low, entry->high, tag}, entry->number);
    }
    return table;
}

void lexicon_add(struct lexicon *lexicon, struct word word, uint32_t number)
{
    struct lexicon_table *table = atomic_load(&lexicon->table);
    if (entry_holds(entry_for(table, word), word))
        return;
    int bits = 64 - table->shift;
    if (lexicon->additions++ > table->mask / (bits < SPARSE_BITS ? 16 : 2)) {
        table = grown(table, bits + 2);
        atomic_store(&lexicon->table, table);
    }
    insert(table, word, number);
}

void lexicon_free(struct lexicon *lexicon)
{
    for (struct lexicon_table *table = atomic_load(&lexicon->table), *next; table; table = next) {
        next = table->outgrown;
        free(table);
    }
}
