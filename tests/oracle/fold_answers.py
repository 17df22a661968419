"""Prints scikit-learn's unshuffled folds: python fold_answers.py >folds.txt

Each line has the options of mleval-kfold, the rows' classes, a fold, and the numbers of its
training rows and of its test rows.
"""

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold, TimeSeriesSplit

CASES = [
    (13, "-k 4 --contiguous", KFold(4)),
    (29, "-k 3 --contiguous --stratify class", StratifiedKFold(3)),
    (41, "-k 5 --contiguous --stratify class", StratifiedKFold(5)),
    (6, "--time row", TimeSeriesSplit(5)),
    (23, "-k 3 --time row", TimeSeriesSplit(3)),
    (23, "-k 4 --time row --gap 2", TimeSeriesSplit(4, gap=2)),
    (31, "-k 4 --time row --window 8", TimeSeriesSplit(4, max_train_size=8)),
    (31, "-k 3 --time row --gap 8 --window 5", TimeSeriesSplit(3, gap=8, max_train_size=5)),
]

rng = np.random.default_rng(1)
for rows, options, splitter in CASES:
    classes = rng.choice(list("cab"), rows)
    for fold, parts in enumerate(splitter.split(classes, classes), 1):
        numbers = (" ".join(map(str, part)) for part in parts)
        print(options, " ".join(classes), fold, *numbers, sep="|")
