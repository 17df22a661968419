"""Writes stats.csv, and in stats.txt what SciPy and statsmodels make of it: python stats_answers.py

Each line of answers has a command, the leading cells of a row of its TSV, a column, the value and
a relative tolerance. Bootstraps differ in method and draws, so theirs is wide.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special, stats
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

HERE = Path(__file__).parent
ROWS, FOLDS, MODELS = 400, 5, "abcd"
rng = np.random.default_rng(1)
table = pd.DataFrame({"fold": np.arange(ROWS) % FOLDS + 1, "actual": rng.binomial(1, 0.35, ROWS)})
for name, skill in zip(MODELS, [1.2, 1.3, 1.9, 0.7], strict=True):
    table[f"s_{name}"] = special.expit(rng.normal(skill * (table.actual - 0.5))).round(1)
    table[name] = (table[f"s_{name}"] >= 0.5).astype(int)
table["amount"] = rng.normal(20, 3, ROWS).round(2)
table["guess"] = (table.amount + rng.normal(0, 1.5, ROWS)).round(2)
table.to_csv(HERE / "stats.csv", index=False)
answers = []


def add(command, key, tolerance=1e-9, **columns):
    for column, value in columns.items():
        answers.append(f"{command}|{key}|{column}|{float(value)!r}|{tolerance}\n")


def placements(name):
    """By DeLong's definition: every positive against every negative."""
    scores = table[f"s_{name}"].to_numpy()
    wins = (np.sign(scores[table.actual == 1, None] - scores[None, table.actual == 0]) + 1) / 2
    return wins.mean(axis=1), wins.mean(axis=0)


right = {name: table[name] == table.actual for name in MODELS}
for level in (0.8, 0.95, 0.999):
    for metric, hits in (("accuracy", right["a"]), ("recall", right["a"][table.actual == 1])):
        low, high = proportion_confint(hits.sum(), len(hits), 1 - level, "wilson")
        add(f"confusion -p a --ci={level}", metric, low=low, high=high)

sides = placements("a")
auc, shares = sides[0].mean(), [side.var(ddof=1) / len(side) for side in sides]
rarer = min(map(len, sides))
imagined = 0.25 / (rarer + 0.25)
variance = (1 - imagined) * sum(shares) + imagined * ((auc - 0.5) ** 2 + 1 / 12) / rarer
centre = (1 - imagined) * auc + imagined * 0.5
trials, alpha = (
    centre * (1 - centre) / variance,
    2 * stats.norm.sf(stats.t.isf(0.025, 4 * rarer - 4)),
)
low, high = proportion_confint(centre * trials, trials, alpha, "wilson")
add("score -s s_a --ci", "roc_auc", low=low, high=high)
add("score -s s_a --ci -m gini", "gini", low=2 * low - 1, high=2 * high - 1)

by_fold = {name: right[name].groupby(table.fold).mean() for name in MODELS}
correction = np.sqrt(1 / FOLDS + 1 / (FOLDS - 1))
low, high = stats.t.interval(0.95, FOLDS - 1, by_fold["a"].mean(), by_fold["a"].std() * correction)
add("confusion -p a --fold fold --ci", "(mean)/accuracy", low=low, high=high)

labels, scores = "compare -p a -p b -p c -p d", "compare -m roc_auc -s s_a -s s_b -s s_c -s s_d"
exact = [mcnemar(pd.crosstab(right["a"], right[name]), exact=True).pvalue for name in "bcd"]
for name, p, adjusted in zip("bcd", exact, multipletests(exact, method="holm")[1], strict=True):
    add(labels, name, p=p, p_adjusted=adjusted, diff=right[name].mean() - right["a"].mean())

    changes = by_fold[name] - by_fold["a"]
    error = changes.std() * correction
    low, high = stats.t.interval(0.95, FOLDS - 1, changes.mean(), error)
    p = 2 * stats.t.sf(abs(changes.mean()) / error, FOLDS - 1)
    add(f"{labels} --fold fold", name, p=p, low=low, high=high)
    plain = stats.ttest_rel(by_fold[name], by_fold["a"]).pvalue
    add(f"{labels} --fold fold --test-ratio 0", name, p=plain)

    moves = [new - old for new, old in zip(placements(name), placements("a"), strict=True)]
    error = np.sqrt(sum(move.var(ddof=1) / len(move) for move in moves))
    low, high = stats.norm.interval(0.95, moves[0].mean(), error)
    add(scores, f"s_{name}", p=2 * stats.norm.sf(abs(moves[0].mean()) / error), low=low, high=high)

for command, columns, measures in (
    ("confusion -p c", ("actual", "c"), {"f1": metrics.f1_score, "mcc": metrics.matthews_corrcoef}),
    ("score -s s_c", ("actual", "s_c"), {"ap": metrics.average_precision_score}),
    (
        "regress -a amount -p guess",
        ("amount", "guess"),
        {"mse": metrics.mean_squared_error, "d2_absolute_error": metrics.d2_absolute_error_score},
    ),
):
    for metric, function in measures.items():
        data = [table[column] for column in columns]
        found = stats.bootstrap(data, function, paired=True, n_resamples=3000, rng=rng)
        low, high = found.confidence_interval
        key = "average_precision" if metric == "ap" else metric
        add(f"{command} --ci -m {metric}", key, 0.03, low=low, high=high)

(HERE / "stats.txt").write_text("".join(answers))
