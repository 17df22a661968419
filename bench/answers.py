"""Reads what each tool answered, and checks that they agree."""

import csv
import math
from pathlib import Path

import polars as pl

from bench.process import JobError, Runner

Answer = dict[tuple[str, str], float]  # by group, which may be empty, and figure

GROUP_COLUMNS = ("store", "model")
TOLERANCE = 1e-9
# These depend on each tool's random numbers.
LOOSE_TOLERANCES = {"share": 0.1, "f1_macro.low": 0.01, "f1_macro.high": 0.01}


def group_of(row: dict[str, str]) -> str:
    return "".join(row.pop(column, "") for column in GROUP_COLUMNS)


def from_mleval(runner: Runner) -> Answer:
    columns = {"value": "", "mean": "", "low": ".low", "high": ".high"}
    figures = {}
    with runner.stdout.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            group = group_of(row)
            for column in columns.keys() & row.keys():
                figures[group, row["metric"] + columns[column]] = float(row[column])
    return figures


def from_peer(runner: Runner) -> Answer:
    figures = {}
    with runner.stdout.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            group = group_of(row)
            figures.update({(group, name): float(value) for name, value in row.items()})
    return figures


def row_count(path: Path) -> int:
    return int(pl.scan_csv(path).select(pl.len()).collect().item())


def from_split(runner: Runner) -> Answer:
    sizes = {path.relative_to(runner.out): row_count(path) for path in runner.out.rglob("*.csv")}
    rows = sum(sizes.values())
    tested = sum(size for path, size in sizes.items() if "test" in str(path))
    return {("", "rows"): rows, ("", "share"): tested / rows}


def from_kfold(runner: Runner) -> Answer:
    fold = pl.last()
    figures = pl.scan_csv(runner.stdout).select(
        rows=pl.len(), folds=fold.n_unique(), share=(fold == 1).mean()
    )
    return {("", name): value for name, value in figures.collect().row(0, named=True).items()}


PARTITION_READERS = {"split": from_split, "kfold": from_kfold}


def check_agreement(ours: Answer, theirs: Answer, peer: str) -> None:
    if not theirs:
        raise JobError(f"{peer} gave no answer")
    for (group, figure), wanted in theirs.items():
        got = ours.get((group, figure), math.nan)
        tolerance = LOOSE_TOLERANCES.get(figure, TOLERANCE)
        if not math.isclose(got, wanted, rel_tol=tolerance, abs_tol=1e-12 * (figure == "r2")):
            raise JobError(f"{group} {figure} is {got}, but {peer} has {wanted}".strip())
