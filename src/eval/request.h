/* What a user asks of an evaluation. */
#ifndef MLEVAL_EVAL_REQUEST_H
#define MLEVAL_EVAL_REQUEST_H

#include "input/classes.h"
#include "report/gate.h"

#define USUAL_ACTUAL "actual,truth,y_true,label,target,obs,observed,y"
#define USUAL_PREDICTED "predicted,prediction,pred,y_pred,.pred_class,.pred"
#define USUAL_SCORE "score,probability,prob,proba,y_score"

struct gates {
    struct gate *list;
    size_t count, capacity;
};

/* Columns are as the user named them, or NULL. */
struct request {
    struct input_options input;
    struct class_options classes;
    struct parameters parameters;

    const char *actual, *predicted, *score, *weight, *fold;
    struct buffer by; /* comma-separated */
    const char *truth, *id;
    bool has_threshold;

    struct buffer metrics; /* comma-separated; empty for the default report */
    const char *get;
    struct gates gates;
    unsigned extra_needs; /* for a table or a plot, beside what the metrics need */
    bool only_extra;      /* no report is printed, so only gates need metrics */

    double confidence; /* of the intervals, or 0 without them */
    size_t resamples;  /* or 0 to leave it open */
    uint64_t seed;

    size_t points; /* that a curve is thinned to, or 0 */

    bool partial;  /* a summary is saved in place of the report */
    size_t approx; /* the bins that stand in for the rows, or 0 */
    bool plots;
    const char *command; /* the one whose summaries a merge's options suit, or NULL for any */

    const char *best;
    struct gates constraints;
};

#endif
