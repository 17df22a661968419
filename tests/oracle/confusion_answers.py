"""What mleval-confusion should print, from scikit-learn."""

import numpy as np
from sklearn import metrics

AVERAGES = ("macro", "micro", "weighted")
COUNTS = ("tn", "fp", "fn", "tp")

# Rates that scikit-learn lacks, as a count over itself plus another.
OTHER_RATES = {
    "specificity": ("tn", "fp"),
    "npv": ("tn", "fn"),
    "fpr": ("fp", "tn"),
    "fnr": ("fn", "tp"),
}


def scikit_rates(beta):
    def jaccard(*pair, average, zero_division, **options):
        """jaccard_score refuses zero_division=nan, so mark the 0/0 cases here."""
        zero, one = (
            metrics.jaccard_score(*pair, average=average, zero_division=stand_in, **options)
            for stand_in in (0, 1)
        )
        return np.where(zero == one, zero, zero_division)

    return {
        "precision": metrics.precision_score,
        "recall": metrics.recall_score,
        "f1": metrics.f1_score,
        "fbeta": lambda *pair, **options: metrics.fbeta_score(*pair, beta=beta, **options),
        "jaccard": jaccard,
    }


def mean_of_rates(rates, weights, stand_in):
    rates = np.where(np.isnan(rates), stand_in, rates)
    known = ~np.isnan(rates)
    return (rates * weights)[known].sum() / weights[known].sum()


def class_answers(pair, weight, labels, beta, stand_in):
    """Returns each metric's values by class, and the averages of the rates."""
    options = {"labels": labels, "sample_weight": weight}
    cells = metrics.multilabel_confusion_matrix(*pair, **options).reshape(-1, 4)
    # It finds three of the counts by subtraction, which leaves dust where there should be 0.
    counts = dict(zip(COUNTS, cells.round(9).T, strict=True))
    by_class = {**counts, "support": counts["tp"] + counts["fn"]}
    averages = {}
    for name, score in scikit_rates(beta).items():
        by_class[name] = score(*pair, average=None, zero_division=np.nan, **options)
        for average in AVERAGES:
            value = score(*pair, average=average, zero_division=stand_in, **options)
            averages[f"{name}_{average}"] = value
    for name, (count, other) in OTHER_RATES.items():
        part, whole = counts[count], counts[count] + counts[other]
        rates = by_class[name] = part / whole
        averages[f"{name}_macro"] = mean_of_rates(rates, np.ones(len(labels)), stand_in)
        averages[f"{name}_micro"] = mean_of_rates(
            part.sum() / whole.sum(keepdims=True), np.ones(1), stand_in
        )
        averages[f"{name}_weighted"] = mean_of_rates(rates, by_class["support"], stand_in)
    return by_class, averages


def overall_answers(pair, weight, labels):
    options = {"sample_weight": weight}
    accuracy = metrics.accuracy_score(*pair, **options)
    guesses = (np.full(len(pair[0]), label) for label in labels)
    return {
        "accuracy": accuracy,
        "error_rate": metrics.zero_one_loss(*pair, **options),
        "balanced_accuracy": metrics.balanced_accuracy_score(*pair, **options),
        "baseline_accuracy": max(metrics.accuracy_score(pair[0], g, **options) for g in guesses),
        "mcc": metrics.matthews_corrcoef(*pair, **options)
        if len(np.union1d(*pair)) > 1
        else np.nan,
        "kappa": metrics.cohen_kappa_score(*pair, labels=labels, **options),
        "kappa_linear": metrics.cohen_kappa_score(
            *pair, labels=labels, weights="linear", **options
        ),
        "kappa_quadratic": metrics.cohen_kappa_score(
            *pair, labels=labels, weights="quadratic", **options
        ),
    }


def answers(table, weight, positive=None, labels=None, beta=1, zero_division=0, threshold=None):
    predicted = table["predicted"] if threshold is None else (table["score"] >= threshold) * 1
    pair = np.array(list(table["actual"])), np.array(list(predicted))
    labels = labels or list(np.union1d(*pair))
    stand_in = np.nan if zero_division == "skip" else zero_division
    by_class, averages = class_answers(pair, weight, labels, beta, stand_in)
    found = overall_answers(pair, weight, labels) | averages
    for name, values in by_class.items():
        found |= {f"{name}:{label}": value for label, value in zip(labels, values, strict=True)}
        if positive is not None:
            found[name] = values[labels.index(positive)]
    if positive is not None:
        sides = (side == positive for side in pair)
        ratios = metrics.class_likelihood_ratios(*sides, labels=[False, True], sample_weight=weight)
        found["lr_positive"], found["lr_negative"] = ratios
    return found


def matrix(table, weight):
    labels = np.union1d(table["actual"], table["predicted"])
    cells = metrics.confusion_matrix(table["actual"], table["predicted"], sample_weight=weight)
    rows = [(labels[i], labels[j], cells[i, j]) for i, j in np.argwhere(cells)]
    return [("actual", "predicted", "count"), *rows]
