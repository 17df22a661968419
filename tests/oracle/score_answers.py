"""What mleval-score should print, from scikit-learn or by brute force."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from sklearn import metrics

PROBABILITY_METRICS = {
    "log_loss": metrics.log_loss,
    "brier": metrics.brier_score_loss,
    "d2_log_loss": metrics.d2_log_loss_score,
    "d2_brier": metrics.d2_brier_score,
}


def columns(table, weight):
    weight = np.ones(len(table)) if weight is None else weight
    return table["actual"].to_numpy(), table["score"].to_numpy(), weight


def calibration(hit, confidence, weight, bins):
    """The bins of calibration_curve, which takes no weights."""
    edges = np.linspace(0, 1, bins + 1)
    place = np.searchsorted(edges[1:-1], confidence)
    for index in np.unique(place[weight > 0]):
        inside = weight * (place == index)
        means = (np.average(column, weights=inside) for column in (confidence, hit))
        yield edges[index], edges[index + 1], inside.sum(), *means


def calibration_error(hit, confidence, weight, bins):
    rows = calibration(hit, confidence, weight, bins)
    return (
        sum(n * abs(predicted - observed) for _, _, n, predicted, observed in rows) / weight.sum()
    )


def average_precision(actual, score, weight):
    if not weight @ actual:
        return np.nan
    return metrics.average_precision_score(actual, score, sample_weight=weight)


def two_classes(table, weight, bins=10, max_fpr=0.1):
    actual, score, weight = columns(table, weight)
    pair, options = (actual, score), {"sample_weight": weight}
    auc = metrics.roc_auc_score(*pair, **options)
    fpr, tpr, _ = metrics.roc_curve(*pair, **options)
    precision, recall, _ = metrics.precision_recall_curve(*pair, **options)
    found = {
        "positives": weight @ actual,
        "roc_auc": auc,
        "gini": 2 * auc - 1,
        "partial_auc": metrics.roc_auc_score(*pair, max_fpr=max_fpr, **options),
        "average_precision": average_precision(*pair, weight),
        "pr_auc": metrics.auc(recall, precision) if actual.any() else np.nan,
        "ks": abs(tpr - fpr).max(),
        # hinge_loss would take a lone class for the negative one.
        "hinge": np.average(np.maximum(0, 1 - (2 * actual - 1) * score), weights=weight),
    }
    if score.min() < 0 or score.max() > 1:
        return found | dict.fromkeys([*PROBABILITY_METRICS, "ece"], np.nan)
    for name, metric in PROBABILITY_METRICS.items():
        found[name] = metric(*pair, labels=[0, 1], **options)
    if np.ptp(actual) == 0:
        found["d2_log_loss"] = found["d2_brier"] = np.nan
    return found | {"ece": calibration_error(*pair, weight, bins)}


def top_k(truth, shares, weight, k):
    """Classes that tie at the edge share the credit."""
    own = shares[truth][:, np.newaxis]
    credit = (k - (shares > own).sum(axis=1)) / (shares == own).sum(axis=1)
    return np.average(credit.clip(0, 1), weights=weight)


def one_against_one(truth, shares, weight):
    """roc_auc_score takes no weights for this."""
    areas, sizes = [], []
    for pair in combinations(np.flatnonzero(weight @ truth), 2):
        rows = truth[:, pair].any(axis=1)
        sides = (truth[rows][:, pair], shares[rows][:, pair])
        areas.append(metrics.roc_auc_score(*sides, sample_weight=weight[rows]))
        sizes.append(weight[rows].sum())
    return np.mean(areas), np.average(areas, weights=sizes)


def many_classes(table, weight, bins=10, top=2):
    weight = np.ones(len(table)) if weight is None else weight
    labels = sorted(name.removeprefix("p_") for name in table.filter(regex="^p_"))
    shares = table[[f"p_{label}" for label in labels]].to_numpy()
    actual = np.array(list(table["actual"]))
    truth = actual[:, np.newaxis] == labels
    options = {"labels": labels, "sample_weight": weight}
    found = {
        "accuracy": top_k(truth, shares, weight, 1),
        "top_k_accuracy": top_k(truth, shares, weight, top),
        "log_loss": metrics.log_loss(actual, shares, **options),
        "brier": metrics.brier_score_loss(actual, shares, **options),
        "ece": calibration_error(
            truth.argmax(axis=1) == shares.argmax(axis=1), shares.max(axis=1), weight, bins
        ),
    }
    for suffix, average in ("", "macro"), ("_weighted", "weighted"):
        area = metrics.roc_auc_score(actual, shares, multi_class="ovr", average=average, **options)
        found[f"roc_auc_ovr{suffix}"] = area
    found["roc_auc_ovo"], found["roc_auc_ovo_weighted"] = one_against_one(truth, shares, weight)
    for label, hit, score in zip(labels, truth.T, shares.T, strict=True):
        found[f"roc_auc:{label}"] = metrics.roc_auc_score(hit, score, sample_weight=weight)
        found[f"average_precision:{label}"] = average_precision(hit, score, weight)
    found["average_precision_macro"] = np.mean([found[f"average_precision:{c}"] for c in labels])
    return found


def curve(table, weight, curve, bins=10):
    actual, score, weight = columns(table, weight)
    if curve == "calibration":
        header = ("low", "high", "n", "predicted", "observed")
        return [header, *calibration(actual, score, weight, bins)]
    options = {"sample_weight": weight, "drop_intermediate": False}
    points = metrics.roc_curve(actual, score, **options)
    fpr, tpr, thresholds = (column if curve == "roc" else column[1:] for column in points)
    precision = metrics.precision_recall_curve(actual, score, **options)[0][-2::-1]
    named = {
        "roc": {"fpr": fpr, "tpr": tpr},
        "pr": {"recall": tpr, "precision": precision},
        "det": {"fpr": fpr, "fnr": 1 - tpr},
    }[curve]
    return [("threshold", *named), *zip(thresholds, *named.values(), strict=True)]


def at_threshold(actual, score, weight, threshold, cost_fp, cost_fn):
    """In exact fractions, so that equal optima are equal; mcc is squared, keeping its sign."""
    cells = metrics.confusion_matrix(actual, score >= threshold, sample_weight=weight)
    tn, fp, fn, tp = (Fraction(f"{cell:.9f}") for cell in cells.flat)
    margins = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    covariance = tp * tn - fp * fn
    return {
        "threshold": threshold,
        "accuracy": (tp + tn) / (tp + tn + fp + fn),
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "f1": 2 * tp / (2 * tp + fp + fn),
        "youden": tp / (tp + fn) - fp / (fp + tn),
        "mcc": covariance * abs(covariance) / (margins or 1),
        "cost": fp * cost_fp + fn * cost_fn,
    }


def best(table, weight, best, cost_fp=1, cost_fn=1, subject_to="precision>=0"):
    actual, score, weight = columns(table, weight)
    cuts = [
        at_threshold(actual, score, weight, threshold, cost_fp, cost_fn)
        for threshold in np.unique(score[weight > 0])
    ]
    constrained, floor = subject_to.split(">=")
    allowed = (cut for cut in cuts if cut[constrained] >= Fraction(floor))
    sign = -1 if best == "cost" else 1
    chosen = max(allowed, key=lambda cut: (sign * cut[best], cut["threshold"]))
    shown = ["threshold", "accuracy", "precision", "recall", "f1", *["cost"] * (best == "cost")]
    return [("metric", "value"), *((name, chosen[name]) for name in shown)]
