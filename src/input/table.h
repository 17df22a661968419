/* Files, folders and pipes read as one table, in batches and on several threads. */
#ifndef MLEVAL_INPUT_TABLE_H
#define MLEVAL_INPUT_TABLE_H

#include "input/batch.h"
#include "input/names.h"
#include "input/sources.h"

/* Each batch in flight has a scratch area, zeroed at first and then reused from batch to batch.
 * Batches are cut at the same rows for any number of jobs, and from a file or a pipe. */
struct consumer {
    void *context;
    size_t scratch_size;
    /* On any thread, in any order. */
    void (*process)(void *context, struct batch *batch, void *scratch);
    /* One batch at a time, in file order. A batch that was rejected comes too, cut short, and is
     * the last. May be NULL, as may `release`, which frees what a scratch area holds. */
    bool (*commit)(void *context, struct batch *batch, void *scratch, struct error *error);
    void (*release)(void *scratch);
};

struct table;

/* Reads the head of the first file; NULL on failure. No operands, or "-", is standard input. */
struct table *table_open(const char *const *operands, size_t count,
                         const struct input_options *options, struct error *error);

/* True if there is not even a header, which only `allow_empty` lets pass. */
bool table_is_void(const struct table *table);

/* The first file's columns, then its folders'. Without a header they are named "1", "2"... but
 * LIBSVM's `labels A B` line names the columns after the first "probability_A" and so on. */
const struct names *table_names(const struct table *table);
const struct layout *table_layout(const struct table *table);
const struct sources *table_sources(const struct table *table);

/* The bytes of the first file's header row with its line end, and the byte-order mark if that
 * is just before it; empty if there is none. */
struct text table_header(const struct table *table);

/* The first value of a column near the top of the first file that is not missing, or else empty.
 * Call it before table_read. It lasts until the next call. */
struct text table_first_value(struct table *table, size_t column);

/* Every file must have the columns in use. table_find resolves a wish and then uses it. */
void table_use(struct table *table, size_t column);
bool table_find(struct table *table, const struct column_wish *wish, size_t *column,
                struct error *error);

/* Passes every row to the consumer. With `read_twice` it may be called again. */
bool table_read(struct table *table, const struct consumer *consumer, struct error *error);

/* The rows of the last complete read. */
uint64_t table_rows(const struct table *table);

/* A guess from the files' sizes and first rows, for reserving memory; 0 for a pipe. */
uint64_t table_expected_rows(const struct table *table);

void table_close(struct table *table);

#endif
