/* Chooses the method for each value of a report, and works out its interval. */
#ifndef MLEVAL_EVAL_INTERVALS_H
#define MLEVAL_EVAL_INTERVALS_H

#include "eval/evaluation.h"
#include "stats/effort.h"

#define ONE_FOLD "there is only one fold"
#define UNDEFINED_IN_A_FOLD "it is undefined in at least one fold"
#define TOO_FEW_ROWS "there are too few rows to judge by"
#define NO_SOUND_INTERVAL "it rests on a single row, and unseen rows may lie anywhere beyond"

/* What a metric is worked out from, which decides how it is resampled. */
enum basis {
    ON_MATRIX,
    ON_CLASS_COUNTS,
    ON_MOMENTS,
    ON_BINS,      /* of calibration */
    ON_AUC,       /* of one class, as are the next two */
    ON_AREA,      /* under another curve */
    ON_PEAK,      /* of a curve */
    ON_RANKINGS,  /* of all classes */
    ON_RESIDUALS, /* every row's numbers */
    ON_MEDIAN,
};

enum basis basis_of(const struct choice *choice);

/* Before and after the family starts: makes the store keep what intervals need. */
unsigned needs_of_intervals(const struct evaluation *evaluation);
void start_bucketing(struct evaluation *evaluation);

struct interval_plan {
    struct effort effort;
    /* Names for the report, at the full and the lower number of resamples. */
    char bootstrap[2][48], studentised[2][64];
};

void plan_intervals(struct interval_plan *plan, const struct request *request);

/* Gives a section its intervals. `peers` is the number of sections that share the budget. */
void add_intervals(struct section *section, const struct evaluation *evaluation,
                   const struct interval_plan *plan, const struct summary *summary,
                   struct part_list parts, size_t peers, unsigned jobs);

/* The interval of a mean over folds. */
struct interval interval_of_folds(const struct request *request, const struct metric *metric,
                                  const double *values, size_t count);

#endif
