/* Metrics of predicted numbers. */
#include "metrics/metric.h"

#include "metrics/residuals.h"
#include "summary/ranks.h"
#include "summary/reduce.h"

#include <stdlib.h>

#define CONSTANT_ACTUAL "the actual values are all equal"
#define OUTSIDE_TWEEDIE "a value is outside the domain that --power gives"
#define CORRELATION (NEEDS(ACTUAL_SPREAD) | NEEDS(PREDICTED_SPREAD) | NEEDS(JOINT_SPREAD))

static double sum(const struct residuals *r, enum residual_statistic statistic)
{
    return moments_sum(r->moments, statistic);
}

static double spread(const struct residuals *r, enum residual_statistic statistic)
{
    return moments_products(r->moments, statistic);
}

static struct value mean(const struct residuals *r, enum residual_statistic statistic)
{
    return defined(sum(r, statistic) / moments_weight(r->moments));
}

static struct value within_domain(struct value value, const char *reason)
{
    return isfinite(value.number) ? value : undefined(reason);
}

static struct sample kept(const struct residuals *r, enum kept_column column)
{
    return (struct sample){r->kept[column].items, r->kept[KEPT_WEIGHTS].items,
                           r->kept[column].count, r->jobs};
}

/* The share of the loss of always predicting `guess` that the model saves. */
static struct value skill(const struct residuals *r, enum residual_statistic losses,
                          double (*loss)(double, double, double), double guess, double setting)
{
    if (spread(r, ACTUAL_SPREAD) == 0)
        return undefined(CONSTANT_ACTUAL);
    struct sample actual = kept(r, KEPT_ACTUAL);
    struct sum baseline = {0};
    for (size_t i = 0; i < actual.count; i++)
        if (!actual.weights || actual.weights[i] > 0)
            sum_add(&baseline, (actual.weights ? actual.weights[i] : 1) *
                                   loss(actual.values[i], guess, setting));
    return complement(ratio(sum(r, losses), sum_value(baseline), CONSTANT_ACTUAL));
}

static struct value correlation(struct moments moments)
{
    return ratio(moments_products(moments, JOINT_SPREAD),
                 sqrt(moments_products(moments, ACTUAL_SPREAD)) *
                     sqrt(moments_products(moments, PREDICTED_SPREAD)),
                 "the actual values or the predictions are all equal");
}

static struct value sse(const struct residuals *r)
{
    return defined(sum(r, SQUARED_ERRORS));
}

static struct value mse(const struct residuals *r)
{
    return mean(r, SQUARED_ERRORS);
}

static struct value rmse(const struct residuals *r)
{
    return square_root(mse(r));
}

static struct value sae(const struct residuals *r)
{
    return defined(sum(r, ABSOLUTE_ERRORS));
}

static struct value mae(const struct residuals *r)
{
    return mean(r, ABSOLUTE_ERRORS);
}

static struct value medae(const struct residuals *r)
{
    return defined(sample_quantile(kept(r, KEPT_ERRORS), 0.5));
}

static struct value bias(const struct residuals *r)
{
    return mean(r, ERRORS);
}

static struct value max_error(const struct residuals *r)
{
    return defined(moments_peak(r->moments, LARGEST_ERROR));
}

static struct value r2(const struct residuals *r)
{
    return complement(ratio(sum(r, SQUARED_ERRORS), spread(r, ACTUAL_SPREAD), CONSTANT_ACTUAL));
}

static struct value explained_variance(const struct residuals *r)
{
    return complement(ratio(spread(r, ERROR_SPREAD), spread(r, ACTUAL_SPREAD), CONSTANT_ACTUAL));
}

static struct value mape(const struct residuals *r)
{
    return within_domain(mean(r, RELATIVE_ERRORS), "an actual value is 0; use wape");
}

static struct value wape(const struct residuals *r)
{
    return ratio(sum(r, ABSOLUTE_ERRORS), sum(r, ABSOLUTE_ACTUALS), "the actual values are all 0");
}

static struct value smape(const struct residuals *r)
{
    return mean(r, SYMMETRIC_ERRORS);
}

static struct value msle(const struct residuals *r)
{
    return within_domain(mean(r, SQUARED_LOG_ERRORS), "a value is -1 or less");
}

static struct value rmsle(const struct residuals *r)
{
    return square_root(msle(r));
}

static struct value pearson(const struct residuals *r)
{
    return correlation(r->moments);
}

static struct value spearman(const struct residuals *r)
{
    struct rows ranks = {.count = r->kept[KEPT_ACTUAL].count};
    ranks.actual = sample_mid_ranks(kept(r, KEPT_ACTUAL));
    ranks.predicted = sample_mid_ranks(kept(r, KEPT_PREDICTED));
    ranks.weights = r->kept[KEPT_WEIGHTS].items;
    struct moments_plan plan = moments_plan(residual_statistics, RESIDUAL_STATISTICS, CORRELATION,
                                            r->moments.plan->parameters);
    struct moments moments = moments_create(&plan);
    moments_add_rows(moments, &ranks);
    struct value value = correlation(moments);
    free(moments.cells);
    free(ranks.actual);
    free(ranks.predicted);
    return value;
}

static struct value ccc(const struct residuals *r)
{
    double shift = sum(r, ERRORS) * bias(r).number;
    return ratio(2 * spread(r, JOINT_SPREAD),
                 spread(r, ACTUAL_SPREAD) + spread(r, PREDICTED_SPREAD) + shift,
                 "the actual values and the predictions are all one number");
}

static struct value huber(const struct residuals *r)
{
    return mean(r, HUBER_LOSSES);
}

static struct value pinball(const struct residuals *r)
{
    return mean(r, PINBALL_LOSSES);
}

static struct value d2_pinball(const struct residuals *r)
{
    double quantile = r->moments.plan->parameters->quantile;
    return skill(r, PINBALL_LOSSES, pinball_loss, sample_quantile(kept(r, KEPT_ACTUAL), quantile),
                 quantile);
}

static double absolute_loss(double actual, double predicted, double unused)
{
    (void)unused;
    return fabs(predicted - actual);
}

static struct value d2_absolute_error(const struct residuals *r)
{
    return skill(r, ABSOLUTE_ERRORS, absolute_loss, sample_quantile(kept(r, KEPT_ACTUAL), 0.5), 0);
}

static struct value poisson_deviance(const struct residuals *r)
{
    return within_domain(mean(r, POISSON_DEVIANCES),
                         "an actual value is negative, or a prediction is not positive");
}

static struct value gamma_deviance(const struct residuals *r)
{
    return within_domain(mean(r, GAMMA_DEVIANCES), "a value is not positive");
}

static struct value tweedie_deviance(const struct residuals *r)
{
    return within_domain(mean(r, TWEEDIE_DEVIANCES), OUTSIDE_TWEEDIE);
}

static struct value d2_tweedie(const struct residuals *r)
{
    struct value value =
        skill(r, TWEEDIE_DEVIANCES, tweedie_unit_deviance, moments_mean(r->moments, ACTUAL_SPREAD),
              r->moments.plan->parameters->power);
    return within_domain(value, value.reason ? value.reason : OUTSIDE_TWEEDIE);
}

#define A_LOSS LOWER, 0, INFINITY
#define A_SKILL HIGHER, -INFINITY, 1
#define BASELINE (NEEDS(ACTUAL_SPREAD) | KEEPS(KEPT_ACTUAL))

const struct metric regress_metrics[] = {
    {"sse", NULL, "sum of squared errors", A_LOSS, BY_DEFAULT | A_TOTAL, NEEDS(SQUARED_ERRORS),
     .of_residuals = sse},
    {"mse", "mean_squared_error", "mean squared error", A_LOSS, BY_DEFAULT, NEEDS(SQUARED_ERRORS),
     .of_residuals = mse},
    {"rmse", "root_mean_squared_error", "root of the mean squared error", A_LOSS, BY_DEFAULT,
     NEEDS(SQUARED_ERRORS), .of_residuals = rmse},
    {"sae", NULL, "sum of absolute errors", A_LOSS, BY_DEFAULT | A_TOTAL, NEEDS(ABSOLUTE_ERRORS),
     .of_residuals = sae},
    {"mae", "mean_absolute_error", "mean absolute error", A_LOSS, BY_DEFAULT,
     NEEDS(ABSOLUTE_ERRORS), .of_residuals = mae},
    {"medae", "median_absolute_error", "median absolute error", A_LOSS, 0, KEEPS(KEPT_ERRORS),
     .of_residuals = medae},
    {"bias", NULL, "mean of predicted minus actual", NEARER_ZERO, -INFINITY, INFINITY, BY_DEFAULT,
     NEEDS(ERRORS), .of_residuals = bias},
    {"max_error", NULL, "largest absolute error", A_LOSS, BY_DEFAULT | NO_INTERVAL,
     NEEDS(LARGEST_ERROR), .of_residuals = max_error},
    {"r2", "r2_score", "share of the squared error of guessing the mean that is saved", A_SKILL,
     BY_DEFAULT, NEEDS(SQUARED_ERRORS) | NEEDS(ACTUAL_SPREAD), .of_residuals = r2},
    {"explained_variance", "explained_variance_score", "r2 with the bias forgiven", A_SKILL,
     BY_DEFAULT, NEEDS(ERROR_SPREAD) | NEEDS(ACTUAL_SPREAD), .of_residuals = explained_variance},
    {"mape", "mean_absolute_percentage_error", "mean absolute error as a fraction of each actual",
     A_LOSS, BY_DEFAULT, NEEDS(RELATIVE_ERRORS), .of_residuals = mape},
    {"wape", "wmape", "absolute errors as a fraction of all the actuals", A_LOSS, BY_DEFAULT,
     NEEDS(ABSOLUTE_ERRORS) | NEEDS(ABSOLUTE_ACTUALS), .of_residuals = wape},
    {"smape", NULL, "mean absolute error as a fraction of the mean size of both", LOWER, 0, 2, 0,
     NEEDS(SYMMETRIC_ERRORS), .of_residuals = smape},
    {"msle", "mean_squared_log_error", "mean squared error of log(1 + value)", A_LOSS, 0,
     NEEDS(SQUARED_LOG_ERRORS), .of_residuals = msle},
    {"rmsle", "root_mean_squared_log_error", "root of msle", A_LOSS, 0, NEEDS(SQUARED_LOG_ERRORS),
     .of_residuals = rmsle},
    {"pearson", "pearsonr", "linear correlation", HIGHER, -1, 1, 0, CORRELATION,
     .of_residuals = pearson},
    {"spearman", "spearmanr", "correlation of the ranks", HIGHER, -1, 1, 0,
     KEEPS(KEPT_ACTUAL) | KEEPS(KEPT_PREDICTED), .of_residuals = spearman},
    {"ccc", NULL, "Lin's concordance: correlation that also counts bias and scale", HIGHER, -1, 1,
     0, CORRELATION | NEEDS(ERRORS), .of_residuals = ccc},
    {"huber", NULL, "mean loss that is squared up to --delta and linear beyond", A_LOSS, 0,
     NEEDS(HUBER_LOSSES), .of_residuals = huber},
    {"pinball", "mean_pinball_loss", "mean loss of predicting the --quantile", A_LOSS, 0,
     NEEDS(PINBALL_LOSSES), .of_residuals = pinball},
    {"d2_pinball", "d2_pinball_score",
     "share of the pinball loss of a constant guess that is saved", A_SKILL, 0,
     NEEDS(PINBALL_LOSSES) | BASELINE, .of_residuals = d2_pinball},
    {"d2_absolute_error", "d2_absolute_error_score",
     "share of the absolute error of guessing the median that is saved", A_SKILL, 0,
     NEEDS(ABSOLUTE_ERRORS) | BASELINE, .of_residuals = d2_absolute_error},
    {"poisson_deviance", "mean_poisson_deviance", "mean deviance for counts", A_LOSS, 0,
     NEEDS(POISSON_DEVIANCES), .of_residuals = poisson_deviance},
    {"gamma_deviance", "mean_gamma_deviance", "mean deviance for positive amounts", A_LOSS, 0,
     NEEDS(GAMMA_DEVIANCES), .of_residuals = gamma_deviance},
    {"tweedie_deviance", "mean_tweedie_deviance", "mean deviance with the given --power", A_LOSS, 0,
     NEEDS(TWEEDIE_DEVIANCES), .of_residuals = tweedie_deviance},
    {"d2_tweedie", "d2_tweedie_score", "share of the deviance of guessing the mean that is saved",
     A_SKILL, 0, NEEDS(TWEEDIE_DEVIANCES) | BASELINE, .of_residuals = d2_tweedie},
    {0},
};
