#include "metrics/residuals.h"

#include "base/cpu.h"
#include "base/memory.h"

/* Defines a term by its value for a row's actual `a` and prediction `p`. */
#define TERM(name, formula)                                                                        \
    VECTORISED(                                                                                    \
        name,                                                                                      \
        (const struct rows *rows, const struct parameters *parameters, double *restrict values),   \
        (rows, parameters, values))                                                                \
    {                                                                                              \
        const double *actual = rows->actual, *predicted = rows->predicted;                         \
        (void)parameters;                                                                          \
        for (size_t i = 0, count = rows->count; i < count; i++) {                                  \
            __attribute__((unused)) const double a = actual[i], p = predicted[i];                  \
            values[i] = formula;                                                                   \
        }                                                                                          \
    }

static inline double square(double x)
{
    return x * x;
}

static inline double symmetric_error(double a, double p)
{
    double size = fabs(a) + fabs(p);
    return 2 * fabs(p - a) / (size + (size == 0));
}

static inline double huber_loss(double error, double delta)
{
    double inner = MINIMUM(fabs(error), delta);
    return inner * (fabs(error) - inner / 2);
}

double pinball_loss(double actual, double predicted, double quantile)
{
    return MAXIMUM(quantile * (actual - predicted), (1 - quantile) * (predicted - actual));
}

double tweedie_unit_deviance(double a, double p, double power)
{
    if (power == 0)
        return square(p - a);
    if (p <= 0 || (power >= 1 && a < 0) || (power >= 2 && a == 0))
        return NAN;
    if (power == 1)
        return 2 * ((a > 0 ? a * log(a / p) : 0) + (p - a));
    if (power == 2)
        return 2 * (log(p / a) + (a - p) / p);
    double scale = pow(p, 1 - power);
    return 2 * (pow(MAXIMUM(a, 0), 2 - power) / ((1 - power) * (2 - power)) -
                a * scale / (1 - power) + p * scale / (2 - power));
}

TERM(actuals, a)
TERM(predictions, p)
TERM(errors, p - a)
TERM(squared_errors, square(p - a))
TERM(absolute_errors, fabs(p - a))
TERM(absolute_actuals, fabs(a))
TERM(relative_errors, fabs(p - a) / fabs(a))
TERM(symmetric_errors, symmetric_error(a, p))
TERM(squared_log_errors, a > -1 && p > -1 ? square(log1p(p) - log1p(a)) : NAN)
TERM(huber_losses, huber_loss(p - a, parameters->delta))
TERM(pinball_losses, pinball_loss(a, p, parameters->quantile))
TERM(poisson_deviances, tweedie_unit_deviance(a, p, 1))
TERM(gamma_deviances, tweedie_unit_deviance(a, p, 2))
TERM(tweedie_deviances, tweedie_unit_deviance(a, p, parameters->power))
TERM(weights, rows->weights[i])

const struct statistic residual_statistics[] = {
    [ERRORS] = {A_SUM, .x = errors},
    [SQUARED_ERRORS] = {A_SUM, .x = squared_errors},
    [ABSOLUTE_ERRORS] = {A_SUM, .x = absolute_errors},
    [LARGEST_ERROR] = {A_PEAK, .x = absolute_errors},
    [RELATIVE_ERRORS] = {A_SUM, .x = relative_errors},
    [SYMMETRIC_ERRORS] = {A_SUM, .x = symmetric_errors},
    [ABSOLUTE_ACTUALS] = {A_SUM, .x = absolute_actuals},
    [SQUARED_LOG_ERRORS] = {A_SUM, .x = squared_log_errors},
    [HUBER_LOSSES] = {A_SUM, .x = huber_losses},
    [PINBALL_LOSSES] = {A_SUM, .x = pinball_losses},
    [POISSON_DEVIANCES] = {A_SUM, .x = poisson_deviances},
    [GAMMA_DEVIANCES] = {A_SUM, .x = gamma_deviances},
    [TWEEDIE_DEVIANCES] = {A_SUM, .x = tweedie_deviances},
    [ERROR_SPREAD] = {A_COVARIANCE, errors, errors},
    [ACTUAL_SPREAD] = {A_COVARIANCE, actuals, actuals},
    [PREDICTED_SPREAD] = {A_COVARIANCE, predictions, predictions},
    [JOINT_SPREAD] = {A_COVARIANCE, actuals, predictions},
};

term *const kept_terms[] = {
    [KEPT_ERRORS] = absolute_errors,
    [KEPT_ACTUAL] = actuals,
    [KEPT_PREDICTED] = predictions,
    [KEPT_WEIGHTS] = weights,
};
