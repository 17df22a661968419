"""How often 95% intervals hold the truth, and how often equal models are called different.

Usage: BUILD=build python -m bench.coverage [--trials N] [--rows N,...] [NAME...]

Each trial is a fresh sample from a known population. A metric's true value is its value on a
sample of four million rows. Figures outside 93 to 97%, or 3 to 7%, are starred; with 1,000 trials
chance alone moves a figure by up to 1.4 points.
"""

import argparse
import io
import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[np.generic]
# Given the number of rows, the truth and a way to draw one model's predictions of it.
Sample = tuple[Array, Callable[[], dict[str, Array]]]
Population = Callable[[Generator, int], Sample]

POPULATION_ROWS = 4_000_000
RESAMPLES = "--resamples=399"


def classes(shares: list[float], skill: float) -> Population:
    def draw(rng: Generator, rows: int) -> Sample:
        def labels() -> Array:
            return rng.choice(len(shares), rows, p=shares)

        actual = labels()
        return actual, lambda: {"predicted": np.where(rng.random(rows) < skill, actual, labels())}

    return draw


def numbers(noise: Callable[[Generator, int], NDArray[np.float64]]) -> Population:
    def draw(rng: Generator, rows: int) -> Sample:
        actual = rng.normal(20, 3, rows)
        return actual, lambda: {"predicted": actual + noise(rng, rows)}

    return draw


def scores(share: float, sharpness: float) -> Population:
    """A sharpness of 1 is calibrated, and more is overconfident."""

    def draw(rng: Generator, rows: int) -> Sample:
        actual = (rng.random(rows) < share).astype(np.int8)

        def predict() -> dict[str, Array]:
            logit = 1.5 * rng.normal(1.5 * (actual - 0.5)) + np.log(share / (1 - share))
            return {"score": 1 / (1 + np.exp(-sharpness * logit))}

        return actual, predict

    return draw


def class_scores(rng: Generator, rows: int) -> Sample:
    actual = rng.choice(3, rows, p=[0.6, 0.32, 0.08])

    def predict() -> dict[str, Array]:
        odds = np.exp(rng.normal(1.2 * np.eye(3)[actual]))
        return {f"p_{i}": odds[:, i] / odds.sum(axis=1) for i in range(3)}

    return actual, predict


@dataclass(frozen=True)
class Setting:
    name: str
    command: str
    population: Population
    metrics: str
    compared: str
    options: tuple[str, ...] = ()
    weighted: bool = False
    most_rows: int = POPULATION_ROWS  # for metrics that reweigh every row, which is slow


OF_TWO = "accuracy,precision,recall,f1,mcc,kappa,balanced_accuracy,f1_macro"
OF_MANY = "accuracy,f1_macro,precision_macro,f1_weighted,mcc,balanced_accuracy"
OF_NUMBERS = "rmse,mae,medae,bias,r2,mape,pearson"
OF_SCORES = "roc_auc,average_precision,ks,log_loss,brier,ece"
NORMAL = numbers(lambda rng, n: rng.normal(0, 1.5, n))
SKEWED = numbers(lambda rng, n: rng.exponential(1.5, n) - 1)
HEAVY = numbers(lambda rng, n: rng.lognormal(0, 1, n) - 1)
LONG_TAIL = [0.3, 0.2, 0.15, 0.1, 0.08, 0.05, 0.04, 0.03, 0.03, 0.02]

# fmt: off
SETTINGS = [
    Setting("balanced", "confusion", classes([0.5, 0.5], 0.7), OF_TWO, "accuracy,f1"),
    Setting("rare-class", "confusion", classes([0.95, 0.05], 0.7), OF_TWO, "f1,mcc"),
    Setting("ten-classes", "confusion", classes(LONG_TAIL, 0.7), OF_MANY, "f1_macro"),
    Setting("weighted", "confusion", classes([0.7, 0.3], 0.7), OF_TWO, "accuracy", weighted=True),
    Setting("normal-errors", "regress", NORMAL, OF_NUMBERS, "rmse,r2"),
    Setting("skewed-errors", "regress", SKEWED, OF_NUMBERS, "rmse,mae"),
    Setting("lognormal-errors", "regress", HEAVY, OF_NUMBERS, "rmse"),
    Setting("weighted-errors", "regress", SKEWED, OF_NUMBERS, "mae", weighted=True),
    Setting("ranks", "regress", SKEWED, "spearman,d2_absolute_error", "medae", most_rows=1000),
    Setting("scores", "score", scores(0.4, 2), OF_SCORES, "roc_auc,log_loss"),
    Setting("rare-scores", "score", scores(0.05, 1), OF_SCORES, "roc_auc,brier"),
    Setting("weighted-scores", "score", scores(0.3, 2), OF_SCORES, "roc_auc", weighted=True),
    Setting("rankings", "score", scores(0.1, 1), "partial_auc,pr_auc", "average_precision",
            most_rows=1000),
    Setting("class-scores", "score", class_scores, "roc_auc_ovr,log_loss", "roc_auc_ovr",
            ("-s", "p_*"), most_rows=1000),
]
# fmt: on


def draw_models(setting: Setting, rng: Generator, rows: int, count: int) -> list[pl.DataFrame]:
    actual, predict = setting.population(rng, rows)
    shared = {"actual": actual} | ({"w": rng.exponential(1, rows)} if setting.weighted else {})
    return [pl.DataFrame(shared | predict()) for _ in range(count)]


def run(command: str, setting: Setting, table: pl.DataFrame, *options: str) -> pl.DataFrame:
    program = Path(os.environ.get("BUILD", ".")) / f"mleval-{command}"
    weights = ("-w", "w") if setting.weighted else ()
    csv = io.BytesIO()
    table.write_csv(csv, float_precision=6)
    arguments = [str(program), "-f", "tsv", *setting.options, *weights, *options]
    printed = subprocess.run(arguments, input=csv.getvalue(), stdout=subprocess.PIPE, check=True)
    return pl.read_csv(printed.stdout, separator="\t", infer_schema=False)


def show(setting: Setting, kind: str, rows: int, shares: dict[str, float], aim: float) -> None:
    cells = (
        f"{name} {100 * share:.1f}{'*' if abs(share - aim) > 0.02 + 1e-9 else ''}"
        for name, share in shares.items()
    )
    print(f"{setting.name:17}{kind:9}{rows:6}  " + "  ".join(cells), flush=True)


def coverage(setting: Setting, rows: int, trials: int) -> dict[str, float]:
    """Each trial is a group. One without an interval makes no claim, and is left out."""
    rng = np.random.default_rng(1)
    (population,) = draw_models(setting, rng, POPULATION_ROWS, 1)
    truths = run(setting.command, setting, population, "-m", setting.metrics)
    (table,) = draw_models(setting, rng, rows * trials, 1)
    table = table.with_columns(trial=pl.int_range(pl.len()) // rows)
    options = ("-m", setting.metrics, "--ci", RESAMPLES, "--by", "trial")
    found = run(setting.command, setting, table, *options)
    found = found.filter(pl.col("trial") != "(all)", pl.col("low") != "nan")
    low, high = pl.col("low").cast(pl.Float64), pl.col("high").cast(pl.Float64)
    return {
        metric: found.filter(metric=metric)
        .select(((low <= float(truth)) & (float(truth) <= high)).mean())
        .item()
        for metric, truth in truths.iter_rows()
    }


def false_alarms(setting: Setting, rows: int, trials: int, paired: bool) -> dict[str, float]:
    rng = np.random.default_rng(2)
    alarms = dict.fromkeys(setting.compared.split(","), 0)
    for trial in range(trials):
        models = draw_models(setting, rng, rows, 2)
        if not paired:
            models[1] = draw_models(setting, rng, rows, 1)[0]
        table = pl.concat(model.with_columns(model=i) for i, model in enumerate(models))
        options = ("--model", "model", RESAMPLES, f"--seed={trial}", "-j1")
        for metric in alarms:
            found = run(
                "compare",
                setting,
                table,
                "-m",
                metric,
                *options,
                *([] if paired else ["--unpaired"]),
            )
            alarms[metric] += float(found["p"][1]) <= 0.05
    return {metric: count / trials for metric, count in alarms.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--rows", default="200,10000")
    parser.add_argument("--kinds", default="covered,paired,unpaired")
    parser.add_argument("names", nargs="*", help="of settings; the default is all")
    arguments = parser.parse_args()
    for setting in SETTINGS:
        if arguments.names and setting.name not in arguments.names:
            continue
        for wanted in map(int, arguments.rows.split(",")):
            rows = min(wanted, setting.most_rows)
            for kind in arguments.kinds.split(","):
                if kind == "covered":
                    show(setting, kind, rows, coverage(setting, rows, arguments.trials), 0.95)
                else:
                    alarms = false_alarms(setting, rows, arguments.trials, kind == "paired")
                    show(setting, kind, rows, alarms, 0.05)


if __name__ == "__main__":
    main()
