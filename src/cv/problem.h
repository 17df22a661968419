/* What the models are asked to predict, on which folds, and how they will be judged. */
#ifndef MLEVAL_CV_PROBLEM_H
#define MLEVAL_CV_PROBLEM_H

#include "cv/answers.h"
#include "cv/folds.h"
#include "eval/evaluation.h"

/* Scores can be judged as scores and as classes at once. */
enum { MOST_JURIES = 2 };

/* The metrics and gates of one family. */
struct jury {
    const struct family *family;
    struct request request;
};

struct problem {
    const struct request *request;
    struct scheme scheme;
    struct table *table;
    struct answers target;
    struct folds folds;
    enum prediction wanted;
    struct jury juries[MOST_JURIES]; /* the first has the metric that ranks */
    size_t jury_count;
};

/* The metrics of every family. Ends at NULL. */
extern const struct metric *const cv_metrics[];

/* Reads the target and draws the folds. Unless `plain`, classes are stratified if the scheme allows
 * it. The request must outlive the problem, which is to be freed even after a failure. */
bool problem_pose(struct problem *problem, const struct request *request, struct scheme scheme,
                  bool plain, const char *const *operands, size_t count, struct error *error);

void problem_free(struct problem *problem);

#endif
