"""The input files, each made on first use and then kept."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator

from bench import tables

MILLION = 1_000_000
SEED = 1

Writer = Callable[[pl.DataFrame, Path], object]


def plain(table: pl.DataFrame, path: Path) -> None:
    table.write_csv(path)


def all_quoted(table: pl.DataFrame, path: Path) -> None:
    table.write_csv(path, quote_style="always", line_terminator="\r\n")


def semicolons(table: pl.DataFrame, path: Path) -> None:
    table.write_csv(path, separator=";", decimal_comma=True)


def spaces(table: pl.DataFrame, path: Path) -> None:
    table.write_csv(path, separator=" ")


def like_numpy(table: pl.DataFrame, path: Path) -> None:
    table.drop("id").write_csv(path, float_scientific=True, float_precision=18)


def backslashes(table: pl.DataFrame, path: Path) -> None:
    note = '"' + pl.col("note").str.replace_all('"', r"\"", literal=True) + '"'
    table.with_columns(note=note).write_csv(path, quote_style="never")


def compressed(program: str, table: pl.DataFrame, path: Path) -> None:
    with path.open("wb") as file:
        subprocess.run([program, "-c"], input=table.write_csv().encode(), stdout=file, check=True)


def parts(table: pl.DataFrame, path: Path) -> None:
    path.mkdir()
    for index, part in enumerate(table.iter_slices(max(len(table) // 5000, 100))):
        part.write_csv(path / f"part-{index:05d}.csv")


@dataclass(frozen=True)
class Workload:
    table: Callable[[Generator, int], pl.DataFrame]
    write: Writer = plain
    rows: int = 10 * MILLION
    suffix: str = ".csv"


WORKLOADS = {
    "labels": Workload(tables.labels),
    "labels_1k": Workload(tables.labels, rows=1000),
    "labels_100k": Workload(tables.labels, rows=100_000),
    "labels_1m": Workload(tables.labels, rows=MILLION),
    "labels_quoted": Workload(tables.labels, all_quoted),
    "labels_gzip": Workload(tables.labels, partial(compressed, "gzip"), suffix=".csv.gz"),
    "labels_zstd": Workload(tables.labels, partial(compressed, "zstd"), suffix=".csv.zst"),
    "labels_parts": Workload(tables.labels, parts, suffix=""),
    "labels_long": Workload(partial(tables.labels, names=tables.LONG_WORDS), rows=2 * MILLION),
    "labels_foreign": Workload(partial(tables.labels, names=tables.FOREIGN_WORDS)),
    "labels_patterned": Workload(tables.patterned, rows=5 * MILLION),
    "labels_weighted": Workload(lambda rng, n: tables.weighted(rng, tables.labels(rng, n))),
    "labels_escaped": Workload(tables.noted, backslashes, rows=5 * MILLION),
    "labels_truth": Workload(lambda rng, n: tables.labels(rng, n).drop("predicted")),
    "labels_shuffled": Workload(
        lambda rng, n: tables.labels(rng, n).drop("actual")[rng.permutation(n)]
    ),
    "classes_2184": Workload(partial(tables.synsets, classes=2184)),
    "classes_21841": Workload(partial(tables.synsets, classes=21841)),
    "wide": Workload(partial(tables.wide, columns=28), rows=2 * MILLION),
    "columns_28": Workload(partial(tables.wide, columns=28), rows=200_000),
    "columns_280": Workload(partial(tables.wide, columns=280), rows=200_000),
    "numbers": Workload(tables.numbers),
    "numbers_1k": Workload(tables.numbers, rows=1000),
    "numbers_1m": Workload(tables.numbers, rows=MILLION),
    "numbers_semicolons": Workload(tables.numbers, semicolons),
    "numbers_spaces": Workload(tables.numbers, spaces),
    "numbers_exponents": Workload(tables.tiny_numbers, rows=5 * MILLION),
    "numbers_numpy": Workload(tables.numbers, like_numpy, rows=5 * MILLION),
    "numbers_weighted": Workload(lambda rng, n: tables.weighted(rng, tables.numbers(rng, n))),
    "groups_20k": Workload(partial(tables.stores, groups=20_000)),
    "groups_200k": Workload(partial(tables.stores, groups=200_000)),
    "groups_1m": Workload(partial(tables.stores, groups=MILLION)),
    "scores": Workload(tables.scores),
    "scores_1k": Workload(tables.scores, rows=1000),
    "scores_1m": Workload(tables.scores, rows=MILLION),
    "scores_tied": Workload(
        lambda rng, n: tables.scores(rng, n).with_columns(pl.col("score").round(2))
    ),
    "scores_sorted": Workload(lambda rng, n: tables.scores(rng, n).sort("score")),
    "scores_weighted": Workload(lambda rng, n: tables.weighted(rng, tables.scores(rng, n))),
    "probabilities_10": Workload(partial(tables.probabilities, classes=10), rows=2 * MILLION),
    "probabilities_1000": Workload(partial(tables.probabilities, classes=1000), rows=20_000),
    "two_models": Workload(tables.two_models),
    "visits": Workload(tables.visits),
    "features": Workload(tables.features, rows=MILLION),
}


@dataclass(frozen=True)
class Cache:
    """Maps a workload's name to its path, so that it can fill in a `{name}` template."""

    folder: Path
    scale: float = 1

    def __getitem__(self, name: str) -> Path:
        workload = WORKLOADS[name]
        folder = self.folder if self.scale == 1 else self.folder / f"scale-{self.scale:g}"
        path = folder / (name + workload.suffix)
        if not path.exists():
            print(f"making {path}", file=sys.stderr)
            rows = max(round(workload.rows * self.scale), 1000)
            # Only a finished file gets its name, so that an interrupted run spoils nothing.
            unfinished = folder / "unfinished"
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir(parents=True)
            table = workload.table(np.random.default_rng(SEED), rows)
            workload.write(table, unfinished / path.name)
            (unfinished / path.name).rename(path)
            unfinished.rmdir()
        return path
