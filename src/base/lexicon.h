/* A map from byte strings to numbers, which threads read without locking.
 * Writers must exclude one another. */
#ifndef MLEVAL_BASE_LEXICON_H
#define MLEVAL_BASE_LEXICON_H

#include "base/text.h"

#include <stdatomic.h>
#include <stdint.h>

#define NO_NUMBER UINT32_MAX

enum { SHORT_WORD = 15 };

/* A short text stands for itself, and a longer one by a 120-bit hash. The last byte holds the
 * length and a flavour from 1 to 7, which keeps equal texts apart. */
struct word {
    uint64_t low, high;
};

struct word word_of_text(struct text text, unsigned flavour);

/* For cutting the words of short texts of that length. */
struct word word_mask(size_t length, unsigned flavour);

/* A short text's word, without a branch. A word's worth of bytes must be readable. */
static inline void cut_word(struct word *word, const char *bytes, const struct word *mask)
{
    typedef uint64_t vector __attribute__((vector_size(sizeof *word), aligned(1), may_alias));
    const vector last_byte = {0, UINT64_C(0xff) << 56};
    *(vector *)word = (*(const vector *)bytes | last_byte) & *(const vector *)mask;
}

struct lexicon {
    struct lexicon_table *_Atomic table;
    char apart[64]; /* so that writing does not take the line above from readers */
    size_t count;
};

void lexicon_init(struct lexicon *lexicon);

/* NO_NUMBER if the word is not there, or is just being added. */
uint32_t lexicon_find(struct lexicon *lexicon, struct word word);

/* Finds each word, and returns all their numbers ORed together. */
uint32_t lexicon_find_all(struct lexicon *lexicon, const struct word *words, size_t count,
                          uint32_t *numbers);

/* Does nothing if the word is there. */
void lexicon_add(struct lexicon *lexicon, struct word word, uint32_t number);
void lexicon_free(struct lexicon *lexicon);

#endif
