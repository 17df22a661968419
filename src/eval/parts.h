/* A part is the rows that share their --by values and their fold. */
#ifndef MLEVAL_EVAL_PARTS_H
#define MLEVAL_EVAL_PARTS_H

#include "input/labels.h"
#include "report/report.h"
#include "summary/rows.h"

/* Zeroed, it has no keys, and all rows are part 0. */
struct parts {
    size_t key_count;
    struct text *names;
    struct labels **values; /* of each key */
    bool has_folds;         /* the last key is the fold */
    struct labels *tuples;  /* of the keys' ids; NULL if the one key's ids serve */

    /* Kept only under --skip-missing. */
    struct part_gaps {
        uint64_t skipped;
        bool has_rows;
    } * gaps;
    size_t gap_count, gap_capacity;
};

/* The fold comes last. With `skipping`, a row's fold may be MISSING_LABEL. */
void parts_add_key(struct parts *parts, struct text name, bool is_fold, bool skipping);

/* The part that has these ids, one for each key. */
uint32_t parts_number(struct parts *parts, const uint32_t *ids);

size_t parts_count(const struct parts *parts);

/* Only while no thread adds parts. */
uint32_t parts_id(const struct parts *parts, uint32_t part, size_t key);

/* The part's entry, made on first use. One thread at a time. */
struct part_gaps *parts_gaps(struct parts *parts, uint32_t part);
uint64_t parts_skipped(const struct parts *parts, struct part_list list);

void parts_free(struct parts *parts);

#endif
