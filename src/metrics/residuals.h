/* What is summed of each row's actual and predicted number. */
#ifndef MLEVAL_METRICS_RESIDUALS_H
#define MLEVAL_METRICS_RESIDUALS_H

#include "summary/summary.h"

enum residual_statistic {
    ERRORS,
    SQUARED_ERRORS,
    ABSOLUTE_ERRORS,
    LARGEST_ERROR,
    RELATIVE_ERRORS,
    SYMMETRIC_ERRORS,
    ABSOLUTE_ACTUALS,
    SQUARED_LOG_ERRORS,
    HUBER_LOSSES,
    PINBALL_LOSSES,
    POISSON_DEVIANCES,
    GAMMA_DEVIANCES,
    TWEEDIE_DEVIANCES,
    ERROR_SPREAD,
    ACTUAL_SPREAD,
    PREDICTED_SPREAD,
    JOINT_SPREAD,
    RESIDUAL_STATISTICS,
};

/* For the needs of a metric that reads a column of every row. */
#define KEEPS(column) (1U << (RESIDUAL_STATISTICS + (column)))
#define KEEPS_ANY(needs) ((needs) >= KEEPS(0))

extern const struct statistic residual_statistics[RESIDUAL_STATISTICS];
extern term *const kept_terms[KEPT_COLUMNS];

double pinball_loss(double actual, double predicted, double quantile);

/* NaN outside the domain that the power gives it. */
double tweedie_unit_deviance(double actual, double predicted, double power);

#endif
