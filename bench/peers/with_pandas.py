"""The jobs in pandas, reading through Arrow, with scikit-learn and SciPy."""

import io
import os
import subprocess
import sys
import tempfile
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import stats
from sklearn import metrics, model_selection

from bench.peers.task import (
    BINS,
    FOLDS,
    REPEATS,
    TEST_SHARE,
    TRIVIAL_MODEL,
    Task,
    answer,
    given_task,
)


def read(task: Task, *columns: str) -> pd.DataFrame:
    """Reads the named columns, or all of them."""
    if task.truth:
        tables = (pd.read_csv(path, engine="pyarrow") for path in (task.file, task.truth))
        return pd.merge(*tables, on="id")
    paths = [entry.path for entry in os.scandir(task.file)] if os.path.isdir(task.file) else []
    wanted = [*columns, "weight"] if task.weighted else list(columns)
    options = {
        "usecols": wanted or None,
        "sep": task.separator,
        "decimal": "," if task.decimal_comma else ".",
        "escapechar": "\\" if task.backslash else None,
    }

    def read_one(path: str) -> pd.DataFrame:
        try:
            return pd.read_csv(pa.input_stream(path), engine="pyarrow", **options)
        except pd.errors.ParserError:  # pandas cannot tell Arrow about newlines inside quotes
            return pd.read_csv(path, **options)

    return pd.concat(map(read_one, paths or [task.file]))


def class_codes(task: Task) -> tuple[Any, Any, Any]:
    """scikit-learn is many times faster on integers than on strings."""
    table = read(task, "actual", "predicted")
    codes, _ = pd.concat([table["actual"], table["predicted"]]).factorize()
    return codes[: len(table)], codes[len(table) :], table.get("weight")


def confusion(task: Task) -> None:
    actual, predicted, weight = class_codes(task)
    answer(
        accuracy=metrics.accuracy_score(actual, predicted, sample_weight=weight),
        f1_macro=metrics.f1_score(actual, predicted, average="macro", sample_weight=weight),
    )


def bootstrap(task: Task) -> None:
    def f1_macro(actual: Any, predicted: Any) -> Any:
        return metrics.f1_score(actual, predicted, average="macro")

    sample = class_codes(task)[:2]
    low, high = stats.bootstrap(
        sample, f1_macro, paired=True, n_resamples=2000, batch=50, method="percentile", rng=1
    ).confidence_interval
    answer(f1_macro=f1_macro(*sample), **{"f1_macro.low": low, "f1_macro.high": high})


def regress_by(task: Task) -> None:
    """scikit-learn has no grouped metrics, and calling it once for each group takes minutes."""
    table = read(task, task.by, "actual", "predicted")
    error = table["predicted"] - table["actual"]
    groups = table.assign(mse=error**2, mae=error.abs()).groupby(task.by, sort=False)
    figures = groups[["mse", "mae"]].mean()
    figures.assign(r2=1 - figures["mse"] / groups["actual"].var(ddof=0)).to_csv(sys.stdout)


def regress(task: Task) -> None:
    if task.by:
        regress_by(task)
        return
    table = read(task, "actual", "predicted")
    pair, weight = (table["actual"], table["predicted"]), table.get("weight")
    answer(
        mse=metrics.mean_squared_error(*pair, sample_weight=weight),
        mae=metrics.mean_absolute_error(*pair, sample_weight=weight),
        r2=metrics.r2_score(*pair, sample_weight=weight),
    )


def medae(task: Task) -> None:
    table = read(task, "actual", "predicted")
    answer(medae=metrics.median_absolute_error(table["actual"], table["predicted"]))


def spearman(task: Task) -> None:
    table = read(task, "actual", "predicted")
    answer(spearman=stats.spearmanr(table["actual"], table["predicted"]).statistic)


def auc(task: Task) -> None:
    table = read(task, "actual", "score")
    weight = table.get("weight")
    answer(roc_auc=metrics.roc_auc_score(table["actual"], table["score"], sample_weight=weight))


tallied_auc = auc


def truth_and_probabilities(task: Task) -> tuple[Any, Any]:
    table = read(task)
    return table["actual"], table.filter(like="p_").to_numpy()


def log_loss(task: Task) -> None:
    actual, shares = truth_and_probabilities(task)
    answer(log_loss=metrics.log_loss(actual, shares, labels=range(shares.shape[1])))


def auc_ovr(task: Task) -> None:
    answer(roc_auc_ovr=metrics.roc_auc_score(*truth_and_probabilities(task), multi_class="ovr"))


def auc_ovo(task: Task) -> None:
    answer(roc_auc_ovo=metrics.roc_auc_score(*truth_and_probabilities(task), multi_class="ovo"))


def compare(task: Task) -> None:
    table = read(task, "actual", "old", "new")
    right = table[["old", "new"]].eq(table["actual"], axis="index")
    gains, losses = (right["new"] > right["old"]).sum(), (right["new"] < right["old"]).sum()
    stats.binomtest(gains, gains + losses)
    right.mean().rename("accuracy").rename_axis("model").to_csv(sys.stdout)


def strata(table: pd.DataFrame, scheme: str) -> Any:
    if scheme == "binned":
        return pd.qcut(table["cost"], BINS, labels=False)
    return table["actual"].factorize()[0]


def split(task: Task) -> None:
    table = read(task)
    stratify = None if task.scheme == "random" else strata(table, task.scheme)
    train, test = model_selection.train_test_split(
        table, test_size=TEST_SHARE, stratify=stratify, random_state=1
    )
    os.mkdir(task.out)
    train.to_csv(f"{task.out}/train.csv", index=False)
    test.to_csv(f"{task.out}/test.csv", index=False)


def kfold(task: Task) -> None:
    table = read(task)
    kind = model_selection.KFold
    if task.scheme in ("stratified", "binned"):
        kind = model_selection.StratifiedKFold
    classes = strata(table, task.scheme)
    for draw in range(1, REPEATS + 1 if task.scheme == "repeated" else 2):
        folds = np.zeros(len(table), np.int8)
        draws = kind(FOLDS, shuffle=True, random_state=draw).split(classes, classes)
        for number, (_, test) in enumerate(draws, 1):
            folds[test] = number
        table[f"fold_{draw}" if task.scheme == "repeated" else "fold"] = folds
    table.to_csv(sys.stdout, index=False)


def cross_validate(task: Task) -> None:
    table = read(task)
    errors = []
    with tempfile.TemporaryDirectory() as folder:
        files = {"MLEVAL_TRAIN": f"{folder}/train.csv", "MLEVAL_TEST": f"{folder}/test.csv"}
        for train, test in model_selection.KFold(FOLDS).split(table):
            table.iloc[train].to_csv(files["MLEVAL_TRAIN"], index=False)
            table.iloc[test].drop(columns="y").to_csv(files["MLEVAL_TEST"], index=False)
            printed = subprocess.check_output(["sh", "-c", TRIVIAL_MODEL], env=os.environ | files)
            predicted = pd.read_csv(io.BytesIO(printed), header=None)[0]
            errors.append(metrics.root_mean_squared_error(table["y"].iloc[test], predicted))
    print(f"model,rmse\ntrivial,{np.mean(errors)}")


if __name__ == "__main__":
    given = given_task()
    globals()[given.question](given)
