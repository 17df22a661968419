"""Known populations of truths and predictions, from which bench.coverage draws its samples."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[np.generic]
Numbers = NDArray[np.float64]
# The truth, and a way to draw one model's predictions of it.
Sample = tuple[Array, Callable[[], dict[str, Array]]]
Draw = Callable[[Generator, int], Sample]


def classes(shares: list[float], skill: float) -> Draw:
    def draw(rng: Generator, rows: int) -> Sample:
        def labels() -> Array:
            return rng.choice(len(shares), rows, p=shares)

        actual = labels()
        return actual, lambda: {"predicted": np.where(rng.random(rows) < skill, actual, labels())}

    return draw


def numbers(noise: Callable[[Generator, int], Numbers]) -> Draw:
    def draw(rng: Generator, rows: int) -> Sample:
        actual = rng.normal(30, 3, rows)
        return actual, lambda: {"predicted": actual + noise(rng, rows)}

    return draw


def counts(rng: Generator, rows: int) -> Sample:
    rates = rng.gamma(4, 2, rows)
    return rng.poisson(rates) + 1, lambda: {"predicted": rates * rng.gamma(25, 0.04, rows) + 1}


def prices(spread: float, error: float) -> Draw:
    """Lognormal amounts, whose errors grow with them."""

    def draw(rng: Generator, rows: int) -> Sample:
        actual = rng.lognormal(3, spread, rows)
        return actual, lambda: {"predicted": actual * rng.lognormal(0, error, rows)}

    return draw


def scores(share: float, gap: float, sharpness: float = 1, spread: float = 1) -> Draw:
    """Positives lie `gap` deviations higher, with `spread` times the deviation. With a spread and
    a sharpness of 1 the scores are calibrated; more sharpness is overconfidence."""

    def draw(rng: Generator, rows: int) -> Sample:
        actual = (rng.random(rows) < share).astype(np.int8)

        def predict() -> dict[str, Array]:
            evidence = rng.normal(gap * (actual - 0.5), np.where(actual, spread, 1))
            logit = gap * evidence + np.log(share / (1 - share))
            return {"score": 1 / (1 + np.exp(-sharpness * logit))}

        return actual, predict

    return draw


def shifted_uniform(share: float) -> Draw:
    """Half of each class lies wholly apart from the other, and the rest is mixed."""

    def draw(rng: Generator, rows: int) -> Sample:
        actual = (rng.random(rows) < share).astype(np.int8)
        return actual, lambda: {"score": (actual + 2 * rng.random(rows)) / 3}

    return draw


def power_law(share: float) -> Draw:
    """The true positive rate is the root of the false positive rate."""

    def draw(rng: Generator, rows: int) -> Sample:
        actual = (rng.random(rows) < share).astype(np.int8)
        return actual, lambda: {"score": 1 - rng.random(rows) ** (actual + 1)}

    return draw


def rounded(exact: Draw, step: float) -> Draw:
    """Scores with few distinct values, as the votes of a small forest are."""

    def draw(rng: Generator, rows: int) -> Sample:
        actual, predict = exact(rng, rows)
        return actual, lambda: {
            "score": (np.floor(predict()["score"].astype(np.float64) / step) + 0.5) * step
        }

    return draw


def class_scores(shares: list[float], gap: float) -> Draw:
    def draw(rng: Generator, rows: int) -> Sample:
        actual = rng.choice(len(shares), rows, p=shares)

        def predict() -> dict[str, Array]:
            odds = np.exp(rng.normal(gap * np.eye(len(shares))[actual]))
            chances = odds / odds.sum(axis=1, keepdims=True)
            return {f"p_{i}": column for i, column in enumerate(chances.T)}

        return actual, predict

    return draw


@dataclass(frozen=True)
class Population:
    name: str
    command: str
    draw: Draw
    compared: str  # the metrics by which equal models are compared
    weighted: bool = False

    def models(self, rng: Generator, rows: int, count: int) -> list[pl.DataFrame]:
        """Equally good models' predictions for one sample."""
        actual, predict = self.draw(rng, rows)
        shared = {"actual": actual} | ({"w": rng.exponential(1, rows)} if self.weighted else {})
        return [pl.DataFrame(shared | predict()) for _ in range(count)]


NORMAL = numbers(lambda rng, n: rng.normal(0, 1.5, n))
SKEWED = numbers(lambda rng, n: rng.exponential(1.5, n) - 1)
LOGNORMAL = numbers(lambda rng, n: rng.lognormal(0, 1, n) - 1)
LAPLACE = numbers(lambda rng, n: rng.laplace(0, 1, n))
LONG_TAIL = [0.3, 0.2, 0.15, 0.1, 0.08, 0.05, 0.04, 0.03, 0.03, 0.02]

OF_TWO = "accuracy,recall,f1,mcc,balanced_accuracy"
OF_MANY = "accuracy,f1_macro,kappa"
OF_NUMBERS = "rmse,mae,medae,r2,pearson,spearman"
OF_SCORES = "roc_auc,average_precision,ks,log_loss,brier,ece"
OF_CLASS_SCORES = "roc_auc_ovr,average_precision_macro,log_loss"

# The constants in src/stats were chosen with these in view.
POPULATIONS = [
    Population("balanced", "confusion", classes([0.5, 0.5], 0.7), OF_TWO),
    Population("rare-class", "confusion", classes([0.95, 0.05], 0.7), OF_TWO),
    Population("ten-classes", "confusion", classes(LONG_TAIL, 0.7), OF_MANY),
    Population("weighted", "confusion", classes([0.7, 0.3], 0.7), OF_TWO, weighted=True),
    Population("normal-errors", "regress", NORMAL, OF_NUMBERS),
    Population("laplace-errors", "regress", LAPLACE, OF_NUMBERS),
    Population("skewed-errors", "regress", SKEWED, OF_NUMBERS),
    Population("lognormal-errors", "regress", LOGNORMAL, OF_NUMBERS),
    Population("weighted-errors", "regress", SKEWED, OF_NUMBERS, weighted=True),
    Population("prices", "regress", prices(0.5, 0.2), OF_NUMBERS),
    Population("scores", "score", scores(0.4, 1.5, sharpness=2), OF_SCORES),
    Population("tenth-scores", "score", scores(0.1, 1.5), OF_SCORES),
    Population("rare-scores", "score", scores(0.05, 1.5), OF_SCORES),
    Population("weighted-scores", "score", scores(0.3, 1.5, sharpness=2), OF_SCORES, weighted=True),
    Population("strong-scores", "score", scores(0.25, 2.8), OF_SCORES),
    Population("weak-scores", "score", scores(0.1, 0.6, sharpness=1.5), OF_SCORES),
    Population("tied-scores", "score", rounded(scores(0.15, 1.5, spread=1.4), 0.1), OF_SCORES),
    Population("uniform-scores", "score", shifted_uniform(0.07), OF_SCORES),
    Population("power-scores", "score", power_law(0.1), OF_SCORES),
    Population("common-scores", "score", scores(0.85, 1.3, sharpness=1.4), OF_SCORES),
    Population("class-scores", "score", class_scores([0.6, 0.32, 0.08], 1.2), OF_CLASS_SCORES),
]

# These check that the constants carry over. Choose none by them.
POPULATIONS += [
    Population("weak-classes", "confusion", classes([0.6, 0.3, 0.1], 0.3), OF_MANY),
    Population(
        "student-errors", "regress", numbers(lambda rng, n: rng.standard_t(7, n)), OF_NUMBERS
    ),
    Population("gamma-errors", "regress", numbers(lambda rng, n: rng.gamma(0.5, 2, n)), OF_NUMBERS),
    Population("counts", "regress", counts, OF_NUMBERS, weighted=True),
    Population("timid-scores", "score", scores(0.2, 2, sharpness=0.6), OF_SCORES),
    Population("narrow-scores", "score", scores(0.08, 1.2, spread=0.7), OF_SCORES),
    Population("most-scores", "score", scores(0.75, 1.8, sharpness=0.8, spread=1.2), OF_SCORES),
    Population(
        "five-scores", "score", class_scores([0.4, 0.25, 0.2, 0.1, 0.05], 1.6), OF_CLASS_SCORES
    ),
]
