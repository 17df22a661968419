/* Works out a settled evaluation's report. */
#ifndef MLEVAL_EVAL_TABULATION_H
#define MLEVAL_EVAL_TABULATION_H

#include "eval/intervals.h"
#include "eval/slices.h"

/* The report borrows from the rest, and from the evaluation. */
struct tabulation {
    struct report report;
    struct slices slices; /* one for each section */
    struct summary whole;
    struct interval_plan plan;
};

void tabulate(struct tabulation *tabulation, const struct evaluation *evaluation);
void tabulation_free(struct tabulation *tabulation);

#endif
