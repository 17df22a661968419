/* A map from short byte strings to numbers, which threads read without locking.
 * Writers must exclude one another. */
#ifndef MLEVAL_BASE_LEXICON_H
#define MLEVAL_BASE_LEXICON_H

#include "base/cpu.h"
#include "base/hash.h"
#include "base/text.h"

#include <stdatomic.h>

enum { WORD_BYTES = 16 };

/* Up to WORD_BYTES bytes stand for themselves, and more by a 128-bit hash. The tag holds the
 * length and a flavour, which keeps equal bytes apart. It is never 0. */
struct word {
    uint64_t low, high;
    uint32_t tag;
};

struct lexicon_entry {
    uint64_t low, high;
    _Atomic uint32_t tag;
    uint32_t number;
};

struct lexicon {
    struct lexicon_table *_Atomic table;
    char apart[64]; /* so that writing does not take the line above from readers */
    size_t additions;
};

/* WORD_BYTES bytes must be readable at the start of the text. */
ALWAYS_INLINE struct word word_in_place(struct text text, unsigned flavour)
{
    static const uint64_t window[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    uint32_t tag = (uint32_t)text.length << 4 | flavour << 1 | 1;
    if (UNLIKELY(text.length > WORD_BYTES)) {
        XXH128_hash_t hash = XXH3_128bits(text.data, text.length);
        return (struct word){hash.low64, hash.high64, tag};
    }
    uint64_t bytes[2], mask[2];
    memcpy(bytes, text.data, sizeof bytes);
    memcpy(mask, (const char *)window + WORD_BYTES - text.length, sizeof mask);
    return (struct word){bytes[0] & mask[0], bytes[1] & mask[1], tag};
}

/* The flavour is below 8. */
struct word word_of_text(struct text text, unsigned flavour);

/* For a loop that looks for words at their homes only, and leaves the rest to lexicon_find. */
struct lexicon_view {
    const struct lexicon_entry *entries;
    int shift;
};

struct lexicon_view lexicon_view(struct lexicon *lexicon);

ALWAYS_INLINE const struct lexicon_entry *lexicon_home(struct lexicon_view view, struct word word)
{
    return &view.entries[hash_words(word.low, word.high) >> view.shift];
}

ALWAYS_INLINE bool entry_holds(const struct lexicon_entry *entry, struct word word)
{
    return atomic_load_explicit(&entry->tag, memory_order_acquire) == word.tag &&
           !((entry->low ^ word.low) | (entry->high ^ word.high));
}

/* May miss a word that is being added. */
bool lexicon_find(struct lexicon *lexicon, struct word word, uint32_t *number);

void lexicon_init(struct lexicon *lexicon);

/* Does nothing if the word is there. */
void lexicon_add(struct lexicon *lexicon, struct word word, uint32_t number);
void lexicon_free(struct lexicon *lexicon);

#endif
