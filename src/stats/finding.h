/* What the data say about a quantity, which is usually the difference between two models. */
#ifndef MLEVAL_STATS_FINDING_H
#define MLEVAL_STATS_FINDING_H

struct finding {
    double estimate;
    double low, high; /* the interval */
    double p;         /* two-sided, against a true value of 0 */
};

/* From an estimate whose error follows Student's t; `freedom` may be INFINITY, for the normal. */
struct finding student_finding(double estimate, double standard_error, double freedom,
                               double confidence);

/* How many standard errors a two-sided interval reaches to either side. */
double critical_value(double confidence, double freedom);

#endif
