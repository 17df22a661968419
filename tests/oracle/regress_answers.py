"""What mleval-regress should print, from scikit-learn and SciPy."""

from functools import partial

import numpy as np
from scipy import special, stats
from sklearn import metrics

NEED_SPREAD = ("r2", "explained_variance", "d2_pinball", "d2_absolute_error", "d2_tweedie")


def scikit_metrics(quantile, power):
    return {
        "mse": metrics.mean_squared_error,
        "rmse": metrics.root_mean_squared_error,
        "mae": metrics.mean_absolute_error,
        "medae": metrics.median_absolute_error,
        "mape": metrics.mean_absolute_percentage_error,
        "r2": metrics.r2_score,
        "explained_variance": metrics.explained_variance_score,
        "msle": metrics.mean_squared_log_error,
        "rmsle": metrics.root_mean_squared_log_error,
        "pinball": partial(metrics.mean_pinball_loss, alpha=quantile),
        "d2_pinball": partial(metrics.d2_pinball_score, alpha=quantile),
        "d2_absolute_error": metrics.d2_absolute_error_score,
        "poisson_deviance": metrics.mean_poisson_deviance,
        "gamma_deviance": metrics.mean_gamma_deviance,
        "tweedie_deviance": partial(metrics.mean_tweedie_deviance, power=power),
        "d2_tweedie": partial(metrics.d2_tweedie_score, power=power),
    }


def unless_refused(metric, *pair, **options):
    """scikit-learn raises an error for values outside a metric's domain."""
    try:
        return metric(*pair, **options)
    except (ValueError, ZeroDivisionError):
        return np.nan


def mid_ranks(values, weight):
    return np.array([weight[values < v].sum() + weight[values == v].sum() / 2 for v in values])


def correlations(actual, predicted, weight):
    spread = np.cov(actual, predicted, aweights=weight, ddof=0)
    gap = np.average(actual - predicted, weights=weight)
    found = {"ccc": 2 * spread[0, 1] / (spread.trace() + gap**2)}
    if np.ptp(actual) == 0 or np.ptp(predicted) == 0:
        return found | {"pearson": np.nan, "spearman": np.nan}
    if np.all(weight == 1):
        pearson, spearman = stats.pearsonr(actual, predicted), stats.spearmanr(actual, predicted)
        return found | {"pearson": pearson.statistic, "spearman": spearman.statistic}
    ranks = np.cov(mid_ranks(actual, weight), mid_ranks(predicted, weight), aweights=weight)
    for name, moments in ("pearson", spread), ("spearman", ranks):
        found[name] = moments[0, 1] / np.sqrt(moments[0, 0] * moments[1, 1])
    return found


def answers(table, weight, delta=1, quantile=0.5, power=1.5):
    actual, predicted = table["actual"].to_numpy(float), table["predicted"].to_numpy(float)
    if weight is not None:  # a row that weighs nothing is as good as absent
        actual, predicted, weight = (column[weight > 0] for column in (actual, predicted, weight))
    found = {
        name: unless_refused(metric, actual, predicted, sample_weight=weight)
        for name, metric in scikit_metrics(quantile, power).items()
    }
    if np.ptp(actual) == 0:
        found |= dict.fromkeys(NEED_SPREAD, np.nan)
    if np.any(actual == 0):
        found["mape"] = np.nan

    weight = np.ones(len(actual)) if weight is None else weight
    error, mean = predicted - actual, partial(np.average, weights=weight)
    return {
        **found,
        "sse": weight @ error**2,
        "sae": weight @ abs(error),
        "bias": mean(error),
        "max_error": metrics.max_error(actual, predicted),
        "wape": mean(abs(error)) / mean(abs(actual)),
        "smape": mean(np.nan_to_num(2 * abs(error) / (abs(actual) + abs(predicted)))),
        "huber": mean(special.huber(delta, error)),
        **correlations(actual, predicted, weight),
    }
