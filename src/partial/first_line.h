/* The first line of a partial summary, which says how to read the others. */
#ifndef MLEVAL_PARTIAL_FIRST_LINE_H
#define MLEVAL_PARTIAL_FIRST_LINE_H

#include "eval/evaluation.h"
#include "partial/envelope.h"

/* `summaries` is the number of original ones that went into the evaluation. */
json_t *head_of_evaluation(const struct evaluation *evaluation, uint64_t summaries);

/* The first heads to have had settings, keys and columns. A summary without rows has no columns,
 * and one that skipped none either has no keys. Zeroed, it has seen no head. */
struct precedents {
    json_t *settings, *keys, *columns;
};

/* What a summary's other lines need to know of its head. */
struct partial_head {
    uint64_t summaries, rows;
    bool has_keys, has_columns;
    uint32_t *places; /* ours for each of the summary's, if there are scores; the caller frees */
};

/* Takes a zeroed evaluation as far as the heads so far allow, up to its start, and checks that
 * this head agrees with those. The evaluation borrows from the precedents. */
bool partial_head_read(struct partial_head *head, json_t *members, struct precedents *precedents,
                       struct evaluation *evaluation, struct request *request, struct error *error);

void precedents_free(struct precedents *precedents);

#endif
