"""What a peer is asked to do. Each peer answers in CSV, with one column for each figure."""

import json
import sys
from typing import NamedTuple

TEST_SHARE = 0.34
FOLDS = 5
REPEATS = 3
BINS = 10
# Reads the first feature back as its prediction.
TRIVIAL_MODEL = 'tail -n +2 "$MLEVAL_TEST" | cut -d, -f1'


class Task(NamedTuple):
    question: str  # the name of the peer's function
    file: str
    truth: str = ""  # a file to join on its id column
    separator: str = ","
    decimal_comma: bool = False
    backslash: bool = False
    weighted: bool = False
    by: str = ""
    scheme: str = ""  # how split and kfold place the rows
    out: str = ""  # the folder for split's files


def given_task() -> Task:
    return Task(*json.loads(sys.argv[1]))


def answer(**figures: float) -> None:
    print(*figures, sep=",")
    print(*figures.values(), sep=",")
