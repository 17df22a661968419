/* Adds decoded rows to the models of a contest, and notes which slot each fills. */
#ifndef MLEVAL_COMPARE_ENROLMENT_H
#define MLEVAL_COMPARE_ENROLMENT_H

#include "compare/contest.h"
#include "eval/decoding.h"

/* For one table. Set the contest, the parts and the columns, and zero the rest. */
struct enrolment {
    struct contest *contest;
    const struct parts *parts;      /* of the evaluation that decodes the rows */
    size_t model_column, id_column; /* or NO_COLUMN */

    uint32_t *fold_of_part; /* 1 more than the contest's number for it, or 0 */
    size_t part_count, part_capacity;
    struct dictionary models;
    uint32_t *id_of_slot; /* where rows pair by position, but have ids that must agree */
    size_t id_count, id_capacity;
    struct buffer key, id_room;
};

/* Ids that recur show that the folds are of several rounds. */
void note_tested_ids(struct enrolment *enrolment, struct batch *batch);

/* All rows are one model's. `slots` is by the batch's row, or NULL for their positions. */
void enrol_batch(struct enrolment *enrolment, struct entrant *entrant, struct batch *batch,
                 struct decoded *decoded, const uint32_t *slots);

/* Each row names its model. */
void enrol_by_column(struct enrolment *enrolment, struct batch *batch, struct decoded *decoded);

void enrolment_free(struct enrolment *enrolment);

#endif
