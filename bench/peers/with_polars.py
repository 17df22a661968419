"""The jobs in Polars: lazy scans on the streaming engine, and NumPy where its sort is faster."""

import os
import sys
from itertools import permutations
from typing import TYPE_CHECKING

import polars as pl

from bench.peers.task import BINS, FOLDS, REPEATS, TEST_SHARE, Task, answer, given_task

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

ACTUAL, PREDICTED, SCORE = pl.col("actual"), pl.col("predicted"), pl.col("score")


def scan(task: Task) -> pl.LazyFrame:
    path = f"{task.file}/*.csv" if os.path.isdir(task.file) else task.file
    table = pl.scan_csv(path, separator=task.separator, decimal_comma=task.decimal_comma)
    return table.join(pl.scan_csv(task.truth), on="id") if task.truth else table


def collect(query: pl.LazyFrame) -> pl.DataFrame:
    return query.collect(engine="streaming")


def show(query: pl.LazyFrame) -> None:
    collect(query).write_csv(sys.stdout)


def confusion(task: Task) -> None:
    size = pl.col("weight").sum() if task.weighted else pl.len()
    cells = collect(scan(task).group_by(ACTUAL, PREDICTED).agg(n=size)).lazy()
    n, hits = pl.col("n"), pl.col("n").filter(ACTUAL == PREDICTED).sum()
    rows = cells.group_by(label=ACTUAL).agg(n.sum(), hits=hits)
    columns = cells.group_by(label=PREDICTED).agg(n_predicted=n.sum())
    classes = rows.join(columns, on="label", how="full").fill_null(0)
    f1 = 2 * pl.col("hits") / (n + pl.col("n_predicted"))
    show(classes.select(accuracy=pl.col("hits").sum() / n.sum(), f1_macro=f1.mean()))


def regress(task: Task) -> None:
    def mean(values: pl.Expr) -> pl.Expr:
        weight = pl.col("weight")
        return (values * weight).sum() / weight.sum() if task.weighted else values.mean()

    error = PREDICTED - ACTUAL
    variance = mean(ACTUAL * ACTUAL) - mean(ACTUAL) ** 2 if task.weighted else ACTUAL.var(ddof=0)
    figures = {"mse": mean(error * error), "mae": mean(error.abs()), "r2": variance}
    table = scan(task)
    sums = table.group_by(task.by).agg(**figures) if task.by else table.select(**figures)
    show(sums.with_columns(r2=1 - pl.col("mse") / pl.col("r2")))


def medae(task: Task) -> None:
    show(scan(task).select(medae=(PREDICTED - ACTUAL).abs().median()))


def spearman(task: Task) -> None:
    show(scan(task).select(spearman=pl.corr(ACTUAL, PREDICTED, method="spearman")))


def sorted_auc(positives: "NDArray[float64]", negatives: "NDArray[float64]") -> float:
    below = negatives.searchsorted(positives).sum()
    not_above = negatives.searchsorted(positives, side="right").sum()
    return float((below + not_above) / (2 * len(positives) * len(negatives)))


def sorted_where(table: pl.DataFrame, column: str, condition: pl.Expr) -> "NDArray[float64]":
    scores = table.select(pl.col(column).filter(condition)).to_series().to_numpy(writable=True)
    scores.sort()
    return scores


def one_against_rest(table: pl.DataFrame, column: str, label: int) -> float:
    positives = sorted_where(table, column, ACTUAL == label)
    return sorted_auc(positives, sorted_where(table, column, ACTUAL != label))


def auc(task: Task) -> None:
    answer(roc_auc=one_against_rest(collect(scan(task).select(ACTUAL, SCORE)), "score", 1))


def tallied_auc(task: Task) -> None:
    """For weights, and for few distinct scores, where tallying beats sorting the rows."""
    weight = pl.col("weight") if task.weighted else pl.lit(1.0)
    tally = (
        scan(task).group_by(SCORE).agg(p=(ACTUAL * weight).sum(), n=((1 - ACTUAL) * weight).sum())
    )
    p, n = pl.col("p"), pl.col("n")
    show(tally.sort(SCORE).select(roc_auc=(p * (n.cum_sum() - n / 2)).sum() / (p.sum() * n.sum())))


def class_count(table: pl.LazyFrame) -> int:
    return sum(name.startswith("p_") for name in table.collect_schema())


def log_loss(task: Task) -> None:
    table = scan(task)
    classes = range(class_count(table))
    chosen = pl.coalesce(pl.when(ACTUAL == label).then(f"p_{label}") for label in classes)
    show(table.select(log_loss=-chosen.clip(2**-52).log().mean()))


def auc_ovr(task: Task) -> None:
    table = collect(scan(task).drop("id"))
    labels = table["actual"].unique()
    areas = [one_against_rest(table, f"p_{label}", label) for label in labels]
    answer(roc_auc_ovr=sum(areas) / len(areas))


def auc_ovo(task: Task) -> None:
    parts = collect(scan(task).drop("id")).partition_by("actual", as_dict=True)
    scores = {
        (label, column): sorted_where(part, f"p_{column}", pl.lit(True))
        for (label,), part in parts.items()
        for (column,) in parts
    }
    areas = [sorted_auc(scores[a, a], scores[b, a]) for (a,), (b,) in permutations(parts, 2)]
    answer(roc_auc_ovo=sum(areas) / len(areas))


def compare(task: Task) -> None:
    """The counts that McNemar's test needs; the test itself takes no time."""
    old, new = pl.col("old") == ACTUAL, pl.col("new") == ACTUAL
    counts = collect(scan(task).select(old.mean(), new.mean(), both=(old & new).sum()))
    show(counts.lazy().unpivot(["old", "new"], variable_name="model", value_name="accuracy"))


def position(scheme: str, seed: int = 1) -> pl.Expr:
    """Where each row lies from 0 to 1; parts and folds are stretches of that range."""
    index = pl.int_range(pl.len())
    shuffled = index.shuffle(seed) / pl.len()
    return {
        "random": shuffled,
        "stratified": shuffled.over(ACTUAL),
        "binned": shuffled.over(pl.col("cost").cast(pl.Float64).qcut(BINS)),
        "grouped": pl.col("patient").hash(seed) / 2.0**64,
        "hashed": pl.col("id").hash(seed) / 2.0**64,
        "timed": 1 - pl.col("time").str.to_datetime("%Y-%m-%dT%H:%M:%S").rank("max") / pl.len(),
        "contiguous": index / pl.len(),
    }[scheme]


def split(task: Task) -> None:
    table = pl.scan_csv(task.file, infer_schema=False)
    marked = table.with_columns(test=position(task.scheme) < TEST_SHARE).collect().lazy()
    os.mkdir(task.out)
    for name, wanted in ("train", False), ("test", True):
        marked.filter(test=wanted).drop("test").sink_csv(f"{task.out}/{name}.csv")


def kfold(task: Task) -> None:
    def fold(scheme: str, seed: int = 1) -> pl.Expr:
        if scheme == "timed":
            return FOLDS - (position(scheme) * (FOLDS + 1)).cast(pl.Int8)
        if scheme == "each_group":
            return pl.col("site").cast(pl.Int32).rank("dense")
        return (position(scheme, seed) * FOLDS).cast(pl.Int8) + 1

    if task.scheme == "repeated":
        columns = {f"fold_{draw}": fold("random", draw) for draw in range(1, REPEATS + 1)}
    else:
        columns = {"fold": fold(task.scheme)}
    pl.scan_csv(task.file, infer_schema=False).with_columns(**columns).sink_csv(sys.stdout.buffer)


if __name__ == "__main__":
    given = given_task()
    globals()[given.question](given)
