"""The jobs in SQL, for the DuckDB command line."""

import os

from bench.peers.task import BINS, FOLDS, REPEATS, TEST_SHARE, Task


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def source(task: Task, *options: str) -> str:
    path = f"{task.file}/*.csv" if os.path.isdir(task.file) else task.file
    settings = [literal(path), f"delim = '{task.separator}'", "sample_size = 2048", *options]
    if task.decimal_comma:
        settings.append("decimal_separator = ','")
    if task.backslash:
        settings.append(r"escape = '\'")
    table = f"read_csv({', '.join(settings)})"
    return f"{table} JOIN read_csv({literal(task.truth)}) USING (id)" if task.truth else table


def confusion(task: Task) -> str:
    return f"""
        WITH cells AS MATERIALIZED (
            SELECT actual, predicted, {"sum(weight)" if task.weighted else "count(*)"} AS n
            FROM {source(task)} GROUP BY ALL),
        classes AS (
            SELECT label, sum(n) AS n, sum(hits) AS hits
            FROM (SELECT unnest([actual, predicted]) AS label, n,
                         if(actual = predicted, n, 0) AS hits FROM cells)
            GROUP BY ALL)
        SELECT sum(hits) / sum(n) AS accuracy, avg(hits / n) AS f1_macro FROM classes"""


def regress(task: Task) -> str:
    def mean(values: str) -> str:
        return f"weighted_avg({values}, weight)" if task.weighted else f"avg({values})"

    weighted_variance = f"({mean('actual * actual')} - {mean('actual')} ** 2)"
    return f"""
        SELECT {task.by + "," if task.by else ""} {mean("e * e")} AS mse, {mean("abs(e)")} AS mae,
               1 - mse / {weighted_variance if task.weighted else "var_pop(actual)"} AS r2
        FROM (SELECT *, predicted - actual AS e FROM {source(task)}) GROUP BY ALL"""


def medae(task: Task) -> str:
    return f"SELECT median(abs(predicted - actual)) AS medae FROM {source(task)}"


def spearman(task: Task) -> str:
    """DuckDB has no mid-ranks; the workload has no ties, so plain ranks are the same."""
    return f"""
        SELECT corr(a, p) AS spearman
        FROM (SELECT rank() OVER (ORDER BY actual) AS a, rank() OVER (ORDER BY predicted) AS p
              FROM {source(task)})"""


def auc(task: Task) -> str:
    weight = "weight" if task.weighted else "1::DOUBLE"
    return f"""
        SELECT sum(p * (through - n / 2)) / sum(p) / sum(n) AS roc_auc
        FROM (SELECT p, n, sum(n) OVER (ORDER BY score ROWS UNBOUNDED PRECEDING) AS through
              FROM (SELECT score, sum(actual * {weight}) AS p, sum((1 - actual) * {weight}) AS n
                    FROM {source(task)} GROUP BY score))"""


tallied_auc = auc


def log_loss(task: Task) -> str:
    with open(task.file, encoding="utf-8") as file:
        classes = range(file.readline().count("p_"))
    chosen = f"CASE actual {' '.join(f'WHEN {label} THEN p_{label}' for label in classes)} END"
    return f"SELECT -avg(ln(greatest({chosen}, 2 ** -52))) AS log_loss FROM {source(task)}"


def compare(task: Task) -> str:
    return f"""
        SELECT unnest(['old', 'new']) AS model, unnest([a, b]) AS accuracy
        FROM (SELECT avg((old = actual)::INT) AS a, avg((new = actual)::INT) AS b,
                     count_if(old = actual AND new = actual)
              FROM {source(task)})"""


def position(scheme: str, seed: int = 1) -> str:
    """Where each row lies from 0 to 1; parts and folds are stretches of that range."""

    def shuffled(stratum: str) -> str:
        window = f"PARTITION BY {stratum} ORDER BY hash(id, {seed})"
        return f"(ntile(1000) OVER ({window}) - 1) / 1000"

    return {
        "random": shuffled("1"),
        "stratified": shuffled("actual"),
        "binned": shuffled("bin"),
        "grouped": "hash(patient) / 2 ** 64",
        "hashed": "hash(id) / 2 ** 64",
        "timed": "1 - cume_dist() OVER (ORDER BY time::TIMESTAMP)",
        "contiguous": "(row_number() OVER () - 1) / count(*) OVER ()",
    }[scheme]


def rows_with(task: Task, columns: str) -> str:
    table = source(task, "all_varchar = true")
    if task.scheme != "binned":
        return f"SELECT *, {columns} FROM {table}"
    binned = f"SELECT *, ntile({BINS}) OVER (ORDER BY cost::DOUBLE) AS bin FROM {table}"
    return f"SELECT * EXCLUDE bin, {columns} FROM ({binned})"


def split(task: Task) -> str:
    rows = rows_with(task, f"if({position(task.scheme)} < {TEST_SHARE}, 'test', 'train') AS part")
    return f"COPY ({rows}) TO {literal(task.out)} (FORMAT csv, PARTITION_BY part)"


def kfold(task: Task) -> str:
    def fold(scheme: str, seed: int = 1) -> str:
        if scheme == "timed":
            return f"{FOLDS} - floor(({position(scheme)}) * {FOLDS + 1})::INT"
        if scheme == "each_group":
            return "dense_rank() OVER (ORDER BY site)"
        return f"floor(({position(scheme, seed)}) * {FOLDS})::INT + 1"

    if task.scheme == "repeated":
        columns = [f"{fold('random', draw)} AS fold_{draw}" for draw in range(1, REPEATS + 1)]
    else:
        columns = [f"{fold(task.scheme)} AS fold"]
    return rows_with(task, ", ".join(columns))


def script(task: Task) -> str:
    query: str = globals()[task.question](task)
    # COPY writes much faster than the command line prints.
    return query if task.question == "split" else f"COPY ({query}) TO '/dev/stdout' (FORMAT csv)"
