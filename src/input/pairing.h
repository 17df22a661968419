/* Pairs the rows of a table with those of a first one, by position or by id.
 *
 * Ids are equal after trimming and NFC, and 7.0 is 7. They are compared by a 96-bit hash. */
#ifndef MLEVAL_INPUT_PAIRING_H
#define MLEVAL_INPUT_PAIRING_H

#include "input/batch.h"

enum pairing_kind {
    BY_POSITION,
    BY_POSITION_WITH_IDS, /* which must agree */
    BY_ID,
};

struct id_print {
    uint64_t high;
    uint32_t low, row; /* in the hash table, the row counts from 1 */
};

/* Set the kind and the name, and zero the rest. */
struct pairing {
    enum pairing_kind kind;
    const char *name; /* of the first table, for messages */
    uint64_t count;

    struct id_print *prints; /* by row, or BY_ID a hash table */
    size_t capacity;
    struct buffer ids; /* each with a NUL after it, for messages */
    uint64_t *paired;  /* a bit for each row */
};

/* What one batch needs between its steps. A zeroed one is ready, and may be used again. */
struct batch_ids {
    struct id_print *prints;
    size_t capacity;
    struct buffer texts;
    uint32_t *partners; /* after pairing_find: each row's partner in the first table */
    size_t partner_capacity;
};

/* A row's id in the form in which it is compared. It lasts until the next call. */
struct text batch_id(struct batch *batch, size_t row, size_t column, struct buffer *room);

/* The first table: each batch is prepared on any thread, and then added in order. `column` is the
 * id's, unless the kind has none. */
void pairing_expect(struct pairing *pairing, uint64_t rows);
void pairing_prepare(const struct pairing *pairing, struct batch *batch, size_t column,
                     struct batch_ids *ids);
void pairing_add(struct pairing *pairing, struct batch *batch, size_t column,
                 const struct batch_ids *ids);

/* Another table: partners are found on any thread, and then claimed in order. */
void pairing_start(struct pairing *pairing);
void pairing_find(const struct pairing *pairing, struct batch *batch, size_t column,
                  struct batch_ids *ids);
void pairing_claim(struct pairing *pairing, struct batch *batch, size_t column,
                   const struct batch_ids *ids);

/* Fails if a row of the first table is left over. `name` and `rows` are the other table's. */
bool pairing_finish(const struct pairing *pairing, const char *name, uint64_t rows,
                    struct error *error);

void batch_ids_free(struct batch_ids *ids);
void pairing_free(struct pairing *pairing);

#endif
