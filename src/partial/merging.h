/* Builds one evaluation from the lines of any number of partial summaries, in any order. */
#ifndef MLEVAL_PARTIAL_MERGING_H
#define MLEVAL_PARTIAL_MERGING_H

#include "partial/loading.h"
#include "partial/roll.h"

/* Set the request, after forget_settings and the merge's own options, and zero the rest. */
struct merging {
    struct request *request;
    struct evaluation evaluation;
    uint64_t summaries, rows; /* as the heads tell them */

    struct precedents precedents;
    struct roll roll;
    struct origin {
        bool has_head;
        struct partial_head head;
        struct buffer waiting; /* lines that came before the head */
    } * origins;
    size_t origin_count, origin_capacity;
    struct loader loader;
};

/* Blank lines are passed over. */
bool merging_add_line(struct merging *merging, struct text line, struct error *error);

/* Adds every line of files and folders. No operands, or "-", is standard input. */
bool merging_read(struct merging *merging, const char *const *operands, size_t count,
                  struct error *error);

/* Checks that every summary is whole, and leaves the evaluation to be settled or saved. */
bool merging_finish(struct merging *merging, struct error *error);

void merging_free(struct merging *merging);

#endif
