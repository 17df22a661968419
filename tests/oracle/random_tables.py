"""Seeded tables for the oracle, each with a weight, a segment and a fold column."""

import numpy as np
import pandas as pd

ROWS = 120
ANIMALS = np.array(["bird", "cat", "dog", "fox"])


def table(rng, **columns):
    rows = len(columns["actual"])
    weight = rng.exponential(size=rows).round(2) * (rng.random(rows) > 0.1)
    segment, fold = rng.choice(["north", "south"], rows), rng.integers(1, 4, rows)
    return pd.DataFrame({"segment": segment, "fold": fold, "w": weight, **columns})


def classes(rng, names, predictable=None):
    actual = rng.choice(names, ROWS, p=rng.dirichlet([20] * len(names)))
    predictable = names if predictable is None else predictable
    right = (rng.random(ROWS) < 0.7) & np.isin(actual, predictable)
    return table(
        rng, actual=actual, predicted=np.where(right, actual, rng.choice(predictable, ROWS))
    )


def amounts(rng):
    actual = rng.lognormal(1, 0.8, ROWS)
    return table(rng, actual=actual, predicted=actual * rng.lognormal(0.1, 0.4, ROWS))


def counts(rng):
    """Heavy ties, and zeros on both sides."""
    actual = rng.poisson(2, ROWS)
    tied = table(rng, actual=actual, predicted=(actual + rng.integers(-2, 3, ROWS)).clip(0))
    return tied.assign(w=rng.integers(4, size=ROWS))


def signed(rng, offset=0, scale=1):
    actual = offset + rng.normal(size=ROWS) * 3 * scale
    return table(rng, actual=actual, predicted=actual + rng.normal(0.5, 1, ROWS) * scale)


def scores(rng, reshape=lambda score: score, rows=ROWS):
    actual = (rng.random(rows) < 0.4) * 1
    score = 1 / (1 + np.exp(1 - 2 * actual - rng.normal(size=rows) * 1.5))
    return table(rng, actual=actual, score=reshape(score))


def probabilities(rng, draws, present=4):
    """Few draws make for ties, and for probabilities of exactly 0 and 1."""
    actual = rng.integers(present, size=ROWS)
    shares = np.array([rng.multinomial(draws, rng.dirichlet(0.7 + np.eye(4)[c])) for c in actual])
    columns = {f"p_{ANIMALS[index]}": shares[:, index] / draws for index in (2, 0, 3, 1)}
    return table(rng, actual=ANIMALS[actual], **columns)


TABLES = {
    "binary": lambda rng: classes(rng, [0, 1]),
    "animals": lambda rng: classes(rng, ANIMALS),
    "grades": lambda rng: classes(rng, [-1, 2, 9, 10]),
    "absent_classes": lambda rng: classes(rng, ANIMALS[:3], predictable=ANIMALS[1:]),
    "one_class": lambda rng: classes(rng, [1]).head(10),
    "one_actual_class": lambda rng: classes(rng, [0], predictable=[0, 1]).head(20),
    "one_predicted_class": lambda rng: classes(rng, [0, 1], predictable=[0]).head(20),
    "amounts": amounts,
    "counts": counts,
    "signed": signed,
    "huge": lambda rng: signed(rng, scale=1e60).head(30),
    "constant_actual": lambda rng: amounts(rng).head(20).assign(actual=0.1),
    "constant_prediction": lambda rng: amounts(rng).head(20).assign(predicted=0.1),
    "scores": scores,
    "few_scores": lambda rng: scores(rng, rows=30),
    "tied_scores": lambda rng: scores(rng, lambda score: (score * 1.2 - 0.1).clip(0, 1).round(1)),
    "margins": lambda rng: scores(rng, lambda score: ((score - 0.5) * 8).round()),
    "huge_scores": lambda rng: scores(rng, lambda score: (score - 0.5) * 1e300, rows=30),
    "backward_scores": lambda rng: scores(rng, lambda score: (1 - score).round(2), rows=30),
    "constant_score": lambda rng: scores(rng, rows=20).assign(score=0.25),
    "no_positives": lambda rng: scores(rng, rows=10).assign(actual=0),
    "no_negatives": lambda rng: scores(rng, rows=10).assign(actual=1),
    "probabilities": lambda rng: probabilities(rng, draws=100_000),
    "tied_probabilities": lambda rng: probabilities(rng, draws=5),
    "absent_probabilities": lambda rng: probabilities(rng, draws=100_000, present=3),
}
