"""Seeded tables that look like the output of real models."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.random import Generator
from numpy.typing import NDArray

Integers = NDArray[np.int64]

WORDS = ("airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck")
LONG_WORDS = [f"Home & Garden > Kitchen & Dining > Accessories > {word}" for word in WORDS]
FOREIGN_WORDS = (
    "飛行機",
    "автомобиль",
    "πουλί",
    "猫",
    "Rothirsch ♂",
    "собака",
    "żaba",
    "말",
    "قارب",
    "camión",
)
ACCURACY = 0.85


def numbered(pattern: str, count: int, step: int = 1) -> list[str]:
    return [pattern.format(index * step) for index in range(count)]


def pick(names: Sequence[str], indices: Integers) -> pl.Series:
    return pl.Series(names).gather(indices)


def with_id(**columns: object) -> pl.DataFrame:
    return pl.DataFrame(columns).with_row_index("id")


def guess(rng: Generator, actual: Integers, classes: int, accuracy: float = ACCURACY) -> Integers:
    """Predictions whose mistakes mostly fall on the classes next to the true one."""
    distance = rng.geometric(0.15, len(actual)) % (classes - 1) + 1
    return np.where(rng.random(len(actual)) < accuracy, actual, (actual + distance) % classes)


def labels(rng: Generator, rows: int, names: Sequence[str] = WORDS) -> pl.DataFrame:
    actual = rng.integers(len(names), size=rows)
    predicted = guess(rng, actual, len(names))
    return with_id(actual=pick(names, actual), predicted=pick(names, predicted))


def synsets(rng: Generator, rows: int, classes: int) -> pl.DataFrame:
    return labels(rng, rows, numbered("n{:08d}", classes, step=613))


def patterned(rng: Generator, rows: int) -> pl.DataFrame:
    """Classes that differ only in a few middle bytes, which defeats a weak hash."""
    return labels(rng, rows, numbered("00000000-{:08x}-00000000", 4096, step=1 << 16))


def notes(rng: Generator, rows: int, newlines: bool) -> pl.Series:
    """Free text: a quarter of it has commas, a quarter quotes, and a quarter may break lines."""
    line_break = "\n" if newlines else " "
    forms = ("a clear photo of a {} in good daylight", "a {}, seen from afar, a little blurred")
    more = (
        'the owner calls it "my old {}" in jest',
        "looks like a {}" + line_break + "but the crop is tight",
    )
    texts = [form.format(word) for form in forms + more for word in WORDS]
    return pick(texts, rng.integers(len(texts), size=rows))


def noted(rng: Generator, rows: int) -> pl.DataFrame:
    return labels(rng, rows).with_columns(note=notes(rng, rows, newlines=False))


def wide(rng: Generator, rows: int, columns: int) -> pl.DataFrame:
    features = {f"x{index}": rng.normal(size=rows).round(3) for index in range(columns - 4)}
    table = labels(rng, rows).with_columns(note=notes(rng, rows, newlines=True), **features)
    return table.select("id", "note", *features, "actual", "predicted")


def numbers(rng: Generator, rows: int) -> pl.DataFrame:
    actual = rng.lognormal(3.5, 0.8, rows)
    return with_id(actual=actual, predicted=actual * rng.lognormal(0, 0.2, rows))


def tiny_numbers(rng: Generator, rows: int) -> pl.DataFrame:
    magnitude = pl.Series(10.0 ** rng.integers(-30, -8, size=rows))
    return numbers(rng, rows).with_columns(pl.col("actual", "predicted") * magnitude)


def stores(rng: Generator, rows: int, groups: int) -> pl.DataFrame:
    """At least two rows of each store, so that R² is defined for all."""
    groups = min(groups, rows // 2)
    store = pick(numbered("store{:05d}", groups), rng.permutation(rows) % groups)
    actual, predicted = pl.col("actual").round(3), pl.col("predicted").round(3)
    return numbers(rng, rows).select("id", store.alias("store"), actual, predicted)


def weighted(rng: Generator, table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(weight=rng.exponential(size=len(table)).round(4))


def scores(rng: Generator, rows: int) -> pl.DataFrame:
    actual = (rng.random(rows) < 0.3).astype(np.int64)
    margin = rng.normal(size=rows) * 2 + actual * 4 - 2.85
    return with_id(actual=actual, score=1 / (1 + np.exp(-margin)))


def probabilities(rng: Generator, rows: int, classes: int) -> pl.DataFrame:
    actual = rng.integers(classes, size=rows)
    odds = rng.lognormal(size=(rows, classes))
    odds[np.arange(rows), actual] *= 20
    shares = (odds / odds.sum(axis=1, keepdims=True)).astype(np.float32)
    return with_id(actual=actual, **{f"p_{index}": shares[:, index] for index in range(classes)})


def two_models(rng: Generator, rows: int) -> pl.DataFrame:
    actual = rng.integers(len(WORDS), size=rows)
    old, new = (pick(WORDS, guess(rng, actual, len(WORDS))) for _ in range(2))
    return with_id(actual=pick(WORDS, actual), old=old, new=new)


def visits(rng: Generator, rows: int) -> pl.DataFrame:
    """Rows to be partitioned: about 20 for each patient, at 50 sites, over a year."""
    seconds = 1_700_000_000 + rng.integers(365 * 86400, size=rows)
    return with_id(
        patient=rng.integers(max(rows // 20, 100), size=rows),
        site=rng.integers(50, size=rows),
        time=pl.from_epoch(pl.Series(seconds)).dt.strftime("%Y-%m-%dT%H:%M:%S"),
        cost=rng.lognormal(3.5, 0.8, rows).round(2),
        actual=pick(WORDS, rng.integers(len(WORDS), size=rows)),
    )


def features(rng: Generator, rows: int) -> pl.DataFrame:
    x, other, third = rng.normal(size=(3, rows)).round(4)
    return pl.DataFrame({"x": x, "other": other, "third": third, "y": (x + other / 2).round(4)})
