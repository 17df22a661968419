"""How well grouped folds balance: mleval-kfold against scikit-learn's StratifiedGroupKFold.

Run it with mleval-kfold on the PATH: python bench/group_balance.py [DRAWS]

Both get the same skewed tables. Each figure is a mean over the draws, and lower is better:

  size    the largest gap between a fold's size and its due, as a percentage of its due
  share   the largest gap between a class's share of a fold and of the table, in points
  spread  scikit-learn's own aim: the standard deviation over folds of the percentage of a class
          that they hold, averaged over the classes

`worse` counts the draws where mleval is behind on all three. `giant` counts those where one group
has more than a fold's due of some class; that fold's size then trades against its shares. The exit
status is 1 if mleval's mean is behind in both size and share for any kind of table.
"""

import subprocess
import sys
import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold

Integers = NDArray[np.int64]
MEASURES = ("size", "share", "spread")


@dataclass(frozen=True)
class Shape:
    groups: int
    skew: float  # the deviation of the logarithm of a group's size
    classes: tuple[float, ...]
    mixing: float  # near 0, a group holds one class; far above 1, all groups are alike
    folds: int = 5


TWO, RARE, FIVE = (0.7, 0.3), (0.97, 0.03), (0.5, 0.25, 0.15, 0.07, 0.03)
THIRTY = tuple(1 / rank for rank in range(1, 31))

SHAPES = {
    "12 groups": Shape(12, 0.8, TWO, 2),
    "30 groups, pure": Shape(30, 1, TWO, 0.01),
    "30 groups, 5 classes": Shape(30, 1, FIVE, 2),
    "60 groups, mild": Shape(60, 0.5, TWO, 1),
    "120 groups": Shape(120, 1, TWO, 2),
    "120 groups, rare class": Shape(120, 1, RARE, 1),
    "120 groups, pure": Shape(120, 1, FIVE, 0.01),
    "120 groups, giants": Shape(120, 2, FIVE, 2),
    "200 groups, 10 folds": Shape(200, 1.5, FIVE, 1, 10),
    "300 groups, 30 classes": Shape(300, 1, THIRTY, 3),
    "500 groups, 50 folds": Shape(500, 1, FIVE, 2, 50),
    "500 groups, pure": Shape(500, 1, TWO, 0.01, 10),
    "1,000 groups, 5 classes": Shape(1000, 1, FIVE, 3),
    "2,000 groups": Shape(2000, 1.5, FIVE, 1),
}


def draw_table(shape: Shape, seed: int) -> tuple[Integers, Integers]:
    rng = np.random.default_rng(seed)
    sizes = np.ceil(rng.lognormal(2, shape.skew, shape.groups)).astype(np.int64)
    shares = np.array(shape.classes) / sum(shape.classes)
    mixes = rng.dirichlet(shares * shape.mixing, shape.groups)
    labels = [rng.choice(len(mix), size, p=mix) for size, mix in zip(sizes, mixes, strict=True)]
    order = rng.permutation(sizes.sum())
    return np.repeat(np.arange(shape.groups), sizes)[order], np.concatenate(labels)[order]


def by_mleval(groups: Integers, labels: Integers, folds: int) -> Integers:
    rows = "".join(f"{group},{label}\n" for group, label in zip(groups, labels, strict=True))
    command = ["mleval-kfold", "-k", str(folds), "--group", "group", "--stratify", "label"]
    done = subprocess.run(
        command, input="group,label\n" + rows, capture_output=True, text=True, check=True
    )
    return np.array([int(line.rpartition(",")[2]) - 1 for line in done.stdout.splitlines()[1:]])


def by_scikit_learn(groups: Integers, labels: Integers, folds: int) -> Integers:
    fold_of_row = np.empty_like(groups)
    with warnings.catch_warnings(action="ignore"):
        for fold, (_, test) in enumerate(StratifiedGroupKFold(folds).split(groups, labels, groups)):
            fold_of_row[test] = fold
    return fold_of_row


def tally(places: Integers, labels: Integers, count: int) -> NDArray[np.float64]:
    """The rows in each place, by class."""
    counts = np.zeros((count, labels.max() + 1))
    np.add.at(counts, (places, labels), 1)
    return counts[:, counts.any(axis=0)]


def imbalance(fold_of_row: Integers, labels: Integers, folds: int) -> list[float]:
    counts = tally(fold_of_row, labels, folds)
    sizes, totals = counts.sum(axis=1), counts.sum(axis=0)
    shares = counts / np.maximum(sizes, 1)[:, None]
    return [
        100 * np.abs(sizes / sizes.mean() - 1).max(),
        100 * np.abs(shares - totals / totals.sum()).max(),
        100 * (counts / totals).std(axis=0).mean(),
    ]


def has_giant(groups: Integers, labels: Integers, folds: int) -> bool:
    counts = tally(groups, labels, int(groups.max()) + 1)
    return bool((counts.max(axis=0) * folds > counts.sum(axis=0)).any())


def main() -> int:
    draws = int(sys.argv[1]) if sys.argv[1:] else 30
    print(f"{'mleval / scikit-learn':24}", *(f"{name:>15}" for name in MEASURES), "worse giant")
    behind = False
    for name, shape in SHAPES.items():
        tables = [draw_table(shape, seed) for seed in range(draws)]
        ours, theirs = (
            np.array([imbalance(split(*t, shape.folds), t[1], shape.folds) for t in tables])
            for split in (by_mleval, by_scikit_learn)
        )
        means = list(zip(ours.mean(axis=0), theirs.mean(axis=0), strict=True))
        worse = (ours > theirs + 1e-9).all(axis=1).sum()
        giants = sum(has_giant(*table, shape.folds) for table in tables)
        print(f"{name:24}", *(f"{a:6.2f} / {b:6.2f}" for a, b in means), f"{worse:5} {giants:5}")
        behind |= all(a > b + 1e-9 for a, b in means[:2])
    return int(behind)


if __name__ == "__main__":
    sys.exit(main())
