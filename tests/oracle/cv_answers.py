"""Runs scikit-learn's cross_validate on the folds of mleval-kfold, and records it in cv/.

For each case it stores every fold's scores and the estimator's own predictions, which the tests
replay through mleval-cv. It also runs the estimator live under mleval-cv, through
examples/models/scikit.py, and fails unless every fold and mean agrees to 1e-12.

Run it from the top of the tree, with the built commands on PATH.
"""

import io
import runpy
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import PredefinedSplit, cross_validate

make_model = runpy.run_path("examples/models/scikit.py")["make_model"]

FOLDER = Path("tests/oracle/cv")
SEED = 3
COMMANDS = {"classes": "confusion", "probabilities": "score", "numbers": "regress"}

# Data set, target, kind, estimator, and mleval's metrics with their scorers.
CASES = [
    ("iris", "species", "classes", "KNeighborsClassifier",
     {"accuracy": "accuracy", "f1_macro": "f1_macro", "mcc": "matthews_corrcoef"}),
    ("wine", "cultivar", "probabilities", "LogisticRegression",
     {"log_loss": "neg_log_loss", "roc_auc_ovr": "roc_auc_ovr", "accuracy": "accuracy"}),
    ("breast_cancer", "diagnosis", "probabilities", "LinearDiscriminantAnalysis",
     {"roc_auc": "roc_auc", "log_loss": "neg_log_loss", "accuracy": "accuracy"}),
    ("diabetes", "progression", "numbers", "Ridge",
     {"rmse": "neg_root_mean_squared_error", "mae": "neg_mean_absolute_error", "r2": "r2"}),
]  # fmt: skip


def table_from(*command, sep="\t"):
    printed = subprocess.check_output(command, text=True)
    return pd.read_csv(io.StringIO(printed), sep=sep, float_precision="round_trip")


def run_live(path, target, kind, estimator, metrics):
    """mleval's value for each metric and fold, the mean being fold 0."""
    model = shlex.join([sys.executable, "examples/models/scikit.py", estimator])
    chosen = ("-m", ",".join(metrics), "-f", "tsv", "--digits", "17")
    chosen += ("--positive", "malignant") if target == "diagnosis" else ()
    with tempfile.NamedTemporaryFile() as saved:
        ranking = table_from(
            *("mleval-cv", "-a", target, "--seed", str(SEED), "-M", f"m={model}", *chosen),
            *("--predictions", saved.name, path),
        )
        scores = ("-s", "p_*") if kind == "probabilities" else ()
        folds = table_from(
            *(f"mleval-{COMMANDS[kind]}", "--by", "model", "--fold", "fold", *scores, *chosen),
            saved.name,
        )
    values = {(row.metric, "0"): row.mean for row in ranking.query("model == 'm'").itertuples()}
    return values | {(r.metric, r.fold): r.value for r in folds.query("model == 'm'").itertuples()}


def out_of_fold(result, features, kind):
    parts = []
    for model, rows in zip(result["estimator"], result["indices"]["test"], strict=True):
        if kind == "probabilities":
            values, names = model.predict_proba(features.iloc[rows]), model.classes_
        else:
            values, names = model.predict(features.iloc[rows]), ["predicted"]
        parts.append(pd.DataFrame(values, index=rows + 1, columns=names))
    return pd.concat(parts).sort_index()


def record(name, target, kind, estimator, metrics):
    path = f"data/{name}.csv"
    strata = () if kind == "numbers" else ("--stratify", target)
    table = table_from("mleval-kfold", "--seed", str(SEED), *strata, path, sep=",")
    features = table.drop(columns=[target, "fold"])
    result = cross_validate(
        make_model(estimator, {}, SEED),
        features,
        table[target],
        cv=PredefinedSplit(table["fold"]),
        scoring=metrics,
        return_estimator=True,
        return_indices=True,
    )
    out_of_fold(result, features, kind).to_csv(FOLDER / f"{name}.csv", index_label="row")
    live = run_live(path, target, kind, estimator, metrics)
    lines, worst = [], 0.0
    for metric, scorer in metrics.items():
        scores = result[f"test_{metric}"] * (-1 if scorer.startswith("neg_") else 1)
        for fold, wanted in enumerate([scores.mean(), *scores]):
            worst = max(worst, abs(live[metric, str(fold)] / wanted - 1))
        numbers = [scores.mean(), np.std(scores, ddof=1), *scores]
        lines.append(" ".join([metric, *(repr(float(number)) for number in numbers)]) + "\n")
    (FOLDER / f"{name}.txt").write_text("".join(lines))
    print(f"{name}, {estimator}: the largest relative difference is {worst:.1e}")
    return worst <= 1e-12


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    agreed = [record(*case) for case in CASES]
    sys.exit(not all(agreed))
