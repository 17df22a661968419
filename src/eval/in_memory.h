/* Summaries of rows that are all in memory. */
#ifndef MLEVAL_EVAL_IN_MEMORY_H
#define MLEVAL_EVAL_IN_MEMORY_H

#include "eval/evaluation.h"
#include "stats/target.h"

/* Makes `blank` a settled evaluation's likeness with no parts and no rows, fit to measure the
 * targets. It owns nothing, and must outlive its summaries. */
void start_blank(struct evaluation *blank, const struct evaluation *evaluation,
                 struct targets targets, bool weighted, bool whole_curves);

/* Fills the rows' labels with the actual classes, and those that their scores predict. */
void classes_from_scores(const struct evaluation *evaluation, struct rows *rows);

/* The rows' labels must be classes. Their parts are ignored. */
struct summary summarise_rows(const struct evaluation *blank, const struct rows *rows,
                              unsigned jobs);

/* Of summarising `count` rows like these, in rough nanoseconds. */
static inline double cost_of_summary(const struct rows *rows, size_t count)
{
    return 50 * (double)(count * MAXIMUM(rows->width, 1));
}

/* Counts rows whose labels are classes. The caller frees the tally, which is settled. */
struct tally tally_of_rows(const struct rows *rows, size_t class_count, size_t part_count,
                           unsigned jobs);

#endif
