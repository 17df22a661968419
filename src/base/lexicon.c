#include "base/lexicon.h"

#include "base/cpu.h"
#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

/* A collision costs a mispredicted branch, so small tables are kept nearly empty. */
enum { FIRST_BITS = 12, CACHED_BITS = 14, SPARSE_BITS = 18, TAG_SHIFT = 56, LONG_WORD = 0x80 };

struct entry {
    _Alignas(16) uint64_t low;
    _Atomic uint64_t high; /* written last, and never 0 */
    uint32_t number;
};

struct lexicon_table {
    struct lexicon_table *outgrown; /* kept, since a reader may still be in it */
    int bits;
    struct entry *entries;
};

struct word word_mask(size_t length, unsigned flavour)
{
    struct word mask = {0, 0};
    memset(&mask, 0xff, length);
    mask.high |= (uint64_t)(flavour << 4 | length) << TAG_SHIFT;
    return mask;
}

struct word word_of_text(struct text text, unsigned flavour)
{
    struct word word = {0, 0};
    if (text.length > SHORT_WORD) {
        XXH128_hash_t hash = XXH3_128bits(text.data, text.length);
        return (struct word){hash.low64, hash.high64 >> 8 | (uint64_t)(LONG_WORD | flavour)
                                                                << TAG_SHIFT};
    }
    if (text.length)
        memcpy(&word, text.data, text.length);
    word.high |= (uint64_t)(flavour << 4 | text.length) << TAG_SHIFT;
    return word;
}

static struct lexicon_table *new_table(int bits, struct lexicon_table *outgrown)
{
    struct lexicon_table table = {outgrown, bits,
                                  allocate_table((size_t)1 << bits, sizeof(struct entry))};
    return duplicate(&table, 1, sizeof table);
}

void lexicon_init(struct lexicon *lexicon)
{
    lexicon->count = 0;
    atomic_init(&lexicon->table, new_table(FIRST_BITS, NULL));
}

ALWAYS_INLINE size_t home_of(struct word word, int bits)
{
    return (word.low * UINT64_C(0x9e3779b97f4a7c15) + word.high * UINT64_C(0xd6e8feb86659fd93)) >>
           (64 - bits);
}

/* Sets `*entry` to where the word is, or else to the free entry where it would go. */
ALWAYS_INLINE bool probe(struct lexicon_table table, struct word word, struct entry **entry)
{
    for (size_t at = home_of(word, table.bits);; at = (at + 1) & (((size_t)1 << table.bits) - 1)) {
        *entry = &table.entries[at];
        uint64_t high = atomic_load_explicit(&(*entry)->high, memory_order_acquire);
        if (LIKELY(high == word.high && (*entry)->low == word.low))
            return true;
        if (!high)
            return false;
    }
}

ALWAYS_INLINE uint32_t number_of(struct lexicon_table table, struct word word)
{
    struct entry *entry;
    return probe(table, word, &entry) ? entry->number : NO_NUMBER;
}

uint32_t lexicon_find(struct lexicon *lexicon, struct word word)
{
    return number_of(*atomic_load(&lexicon->table), word);
}

VECTORISED(find_all,
           (struct lexicon_table table, const struct word *words, size_t count,
            uint32_t *restrict numbers, uint32_t *any),
           (table, words, count, numbers, any))
{
    uint32_t found = 0;
    for (size_t i = 0; table.bits > CACHED_BITS && i < count; i++)
        __builtin_prefetch(&table.entries[home_of(words[i], table.bits)]);
    for (size_t i = 0; i < count; i++)
        found |= numbers[i] = number_of(table, words[i]);
    *any = found;
}

uint32_t lexicon_find_all(struct lexicon *lexicon, const struct word *words, size_t count,
                          uint32_t *numbers)
{
    uint32_t any;
    find_all(*atomic_load(&lexicon->table), words, count, numbers, &any);
    return any;
}

static bool insert(const struct lexicon_table *table, struct word word, uint32_t number)
{
    struct entry *entry;
    if (probe(*table, word, &entry))
        return false;
    entry->low = word.low;
    entry->number = number;
    atomic_store_explicit(&entry->high, word.high, memory_order_release);
    return true;
}

void lexicon_add(struct lexicon *lexicon, struct word word, uint32_t number)
{
    struct lexicon_table *old = atomic_load(&lexicon->table);
    size_t size = (size_t)1 << old->bits;
    bool sparse = old->bits < SPARSE_BITS;
    lexicon->count += insert(old, word, number);
    if (lexicon->count <= size / (sparse ? 16 : 2))
        return;
    struct lexicon_table *table = new_table(old->bits + (sparse ? 2 : 1), old);
    for (const struct entry *entry = old->entries; entry < old->entries + size; entry++)
        if (entry->high)
            insert(table, (struct word){entry->low, entry->high}, entry->number);
    atomic_store(&lexicon->table, table);
}

void lexicon_free(struct lexicon *lexicon)
{
    for (struct lexicon_table *table = atomic_load(&lexicon->table), *next; table; table = next) {
        next = table->outgrown;
        free(table->entries);
        free(table);
    }
}
