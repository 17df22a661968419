"""Rewrites tables/ and answers/, which tests/cli/oracle_*.bats hold the commands to.

It needs pandas, SciPy and scikit-learn 1.9; the tests do not. A file of answers is a list of
commands, each after a `$` and followed by rows that it must print. The answers are
scikit-learn's and SciPy's, except where the manual says that mleval departs from them.
"""

import shlex
import shutil
import warnings
import zlib
from pathlib import Path

import confusion_answers
import numpy as np
import pandas as pd
import regress_answers
import score_answers
from random_tables import TABLES

HERE = Path(__file__).parent
FRAMES = {
    name: make(np.random.default_rng(zlib.crc32(name.encode()))) for name, make in TABLES.items()
}

CONFUSION = ("mleval-confusion", confusion_answers.answers)
MATRIX = ("mleval-confusion --matrix", confusion_answers.matrix)
REGRESS = ("mleval-regress", regress_answers.answers)
TWO_CLASSES = ("mleval-score", score_answers.two_classes)
MANY_CLASSES = ("mleval-score -s 'p_*'", score_answers.many_classes)
CURVE = ("mleval-score", score_answers.curve)
BEST = ("mleval-score", score_answers.best)

GROUPED = [{"by": "segment"}, {"fold": "fold"}]


def cases(kind, tables, variants=({},), **options):
    """Each table with each variant of the options; each is run with weights and without."""
    return [(kind, table, options | variant) for table in tables.split() for variant in variants]


def each(option, *values):
    return [{option: value} for value in values]


TOPICS = {
    "confusion": [
        *cases(CONFUSION, "binary", each("positive", 0, 1), beta=2),
        *cases(CONFUSION, "animals grades"),
        *cases(CONFUSION, "grades", labels=[9, -1, 10, 2], beta=0.5),
        *cases(MATRIX, "grades absent_classes"),
    ],
    "confusion_undefined": [
        *cases(CONFUSION, "absent_classes", each("zero_division", 0, 1, "skip")),
        *cases(CONFUSION, "one_class"),
        *cases(CONFUSION, "one_actual_class one_predicted_class", positive=1),
    ],
    "confusion_groups": cases(CONFUSION, "binary", GROUPED, positive=1),
    "confusion_threshold": cases(CONFUSION, "tied_scores", positive=1, threshold=0.3),
    "regress": [
        *cases(REGRESS, "amounts counts signed huge"),
        *cases(REGRESS, "amounts counts", delta=2.5, quantile=0.9, power=1.2),
        *cases(REGRESS, "amounts", each("power", -1, 0, 1, 2, 3), quantile=0.25),
    ],
    "regress_undefined": cases(REGRESS, "constant_actual constant_prediction"),
    "regress_groups": cases(REGRESS, "amounts", GROUPED),
    "score": [
        *cases(TWO_CLASSES, "scores tied_scores backward_scores constant_score"),
        *cases(TWO_CLASSES, "scores tied_scores", bins=4, max_fpr=0.35),
    ],
    "score_undefined": cases(TWO_CLASSES, "margins huge_scores no_positives no_negatives"),
    "score_groups": [
        *cases(TWO_CLASSES, "tied_scores", GROUPED),
        *cases(MANY_CLASSES, "probabilities", GROUPED),
    ],
    "score_classes": [
        *cases(MANY_CLASSES, "probabilities tied_probabilities", [{}, {"top": 3, "bins": 4}]),
        *cases(MANY_CLASSES, "absent_probabilities"),
    ],
    "score_curves": [
        *cases(CURVE, "few_scores tied_scores margins", each("curve", "roc", "pr", "det")),
        *cases(CURVE, "few_scores tied_scores", each("bins", 10, 4), curve="calibration"),
    ],
    "score_best": cases(
        BEST,
        "scores tied_scores margins",
        [
            *each("best", "f1", "accuracy", "youden", "mcc"),
            {"best": "cost", "cost_fp": 1, "cost_fn": 5},
            {"best": "recall", "subject_to": "precision>=0.5"},
        ],
    ),
}


def cell(value):
    if isinstance(value, str):
        return value
    return f"{float(value) + 0.0:.15g}"


def option_words(options):
    for name, value in options.items():
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        yield f"--{name.replace('_', '-')}={text}"


def report(oracle, table, weighted, by=None, fold=None, **options):
    """The rows that the command prints, header first."""

    def answers(rows):
        weight = rows["w"].to_numpy(float) if weighted else None
        found = oracle(rows, weight, **options)
        if not isinstance(found, dict):
            return found
        sizes = {"n": len(rows), "weight": weight.sum()} if weighted else {"n": len(rows)}
        return pd.Series({name: float(value) for name, value in (sizes | found).items()})

    whole = answers(table)
    if not (by or fold):
        return whole if isinstance(whole, list) else [("metric", "value"), *whole.items()]
    groups = pd.DataFrame({key: answers(rows) for key, rows in table.groupby(by or fold)})
    if fold:
        mean, deviation = groups.mean(axis=1, skipna=False), groups.std(axis=1, skipna=False)
        groups = groups.assign(**{"(mean)": mean, "(sd)": deviation})
    groups["(all)"] = whole
    rows = [(key, *pair) for key, values in groups.items() for pair in values.items()]
    return [(by or fold, "metric", "value"), *rows]


def block(kind, table, options, weighted):
    command, oracle = kind
    header, *rows = report(oracle, FRAMES[table], weighted, **options)
    words = ["-f", "tsv", *["-w", "w"] * weighted, *option_words(options)]
    if "threshold" in options:
        words += ["-s", "score"]
    if "metric" in header and "best" not in options:
        names = (row[-2].partition(":") for row in rows)
        words += [
            "-m",
            ",".join(dict.fromkeys(name + ":*" * bool(colon) for name, colon, _ in names)),
        ]
    lines = ("\t".join(map(cell, row)) for row in (header, *rows))
    return "\n".join([f"$ {command} {shlex.join(words)} {table}.csv", *lines, ""])


def emptied(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def main():
    warnings.simplefilter("ignore")  # undefined values are asked for on purpose
    tables, answers = emptied(HERE / "tables"), emptied(HERE / "answers")
    for name, table in FRAMES.items():
        table.to_csv(tables / f"{name}.csv", index=False)
    for topic, topic_cases in TOPICS.items():
        blocks = [block(*case, weighted) for case in topic_cases for weighted in (False, True)]
        (answers / f"{topic}.txt").write_text("".join(blocks))


if __name__ == "__main__":
    main()
