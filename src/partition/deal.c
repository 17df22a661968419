#include "partition/deal.h"

#include "base/parallel.h"
#include "partition/quotas.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_WORTH_THREADS = 100000 };

/* The classes' decks lie end to end. */
struct decks {
    const struct numbering *classes;
    struct row_parts cards;
    size_t *starts;
    uint64_t seed;
};

static size_t add_cards(struct row_parts cards, size_t at, size_t part, size_t count)
{
    if (!cards.wide)
        memset((int8_t *)cards.list + at, (int)part, count);
    for (size_t i = 0; cards.wide && i < count; i++)
        set_part(cards, at + i, (uint32_t)part);
    return at + count;
}

static void fill_holdout(const struct decks *decks, const struct shares *shares,
                         struct random *random)
{
    struct quota *quotas = draw_quotas(decks->classes, shares, random);
    for (size_t c = 0, at = 0; c < decks->classes->count; c++)
        for (size_t part = 0; part < shares->count; part++)
            at = add_cards(decks->cards, at, part, quotas[c].rows[part]);
    free(quotas);
}

/* The rows that do not divide evenly go to the folds in turn, from `turn`. Returns the next turn.
 */
static size_t fill_class(const struct decks *decks, size_t c, size_t folds, size_t turn)
{
    size_t each = decks->classes->sizes[c] / folds, end = turn + decks->classes->sizes[c] % folds;
    size_t at = decks->starts[c], fold = 0;
    for (; fold + folds < end; fold++)
        at = add_cards(decks->cards, at, fold, each + 1);
    for (fold = each ? fold : turn; fold < folds && (each || fold < end); fold++)
        at = add_cards(decks->cards, at, fold, each + (fold >= turn && fold < end));
    return end % folds;
}

static void fill_folds(const struct decks *decks, size_t folds, struct random *random)
{
    size_t count = decks->classes->count, turn = random ? random_below(random, folds) : 0;
    uint32_t *order = random ? random_order(random, count) : NULL;
    for (size_t i = 0; i < count; i++)
        turn = fill_class(decks, order ? order[i] : i, folds, turn);
    free(order);
}

static void shuffle_deck(void *context, size_t c)
{
    const struct decks *decks = context;
    struct row_parts cards = decks->cards;
    struct random random = random_start(decks->seed, c);
    size_t start = decks->starts[c], size = decks->classes->sizes[c];
    for (size_t i = 1; i < size; i++) {
        size_t other = start + random_below(&random, i + 1);
        uint32_t card = part_at(cards, start + i);
        set_part(cards, start + i, part_at(cards, other));
        set_part(cards, other, card);
    }
}

struct row_parts deal_rows(const struct numbering *classes, const struct shares *shares,
                           bool contiguous, struct random *random, unsigned jobs)
{
    size_t rows = 0, *next = allocate(classes->count, sizeof *next);
    for (size_t c = 0; c < classes->count; rows += classes->sizes[c++])
        next[c] = rows;
    struct row_parts cards = row_parts_create(rows, shares->count), parts = cards;
    struct decks decks = {classes, cards, next, random_bits(random)};
    if (shares->equal)
        fill_folds(&decks, shares->count, contiguous ? NULL : random);
    else
        fill_holdout(&decks, shares, random);
    if (!contiguous)
        parallel_for(rows < ROWS_WORTH_THREADS ? 1 : jobs, classes->count, shuffle_deck, &decks);

    const uint32_t *class_of = classes->of_row;
    if (class_of) {
        parts = row_parts_create(rows, shares->count);
        for (size_t row = 0; row < rows; row++)
            set_part(parts, row, part_at(cards, next[class_of[row]]++));
        free(cards.list);
    }
    free(next);
    return parts;
}
