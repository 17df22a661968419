"""How often 95% intervals hold the truth, and how often equal models are called different.

Usage: BUILD=build python -m bench.coverage [--trials N] [--rows N,...] [POPULATION...]

Each trial is a fresh sample from a known population, and every metric is checked. A metric's true
value is its value on four million rows. A line gives the range over the metrics, and then those
outside 93 to 97%, or 3 to 7%. An interval's figure is followed by how often the truth lay below it
and above it. A figure is starred if it is outside by more than twice the error of the simulation;
then the exit status is 1.
"""

import argparse
import io
import math
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from bench.populations import POPULATIONS, Population

POPULATION_ROWS = 4_000_000
RESAMPLES = "--resamples=199"
UNEVEN = 5  # times the rows, for the baseline of an uneven comparison
ALPHA, TOLERANCE = 0.05, 0.02


@dataclass(frozen=True)
class Rate:
    """Of the trials that made a claim, the share whose claim was wrong."""

    metric: str
    wrong: float
    claims: int
    may_be_lower: bool = False
    detail: str = ""

    def excess(self) -> float:
        return (self.wrong - ALPHA if self.may_be_lower else abs(self.wrong - ALPHA)) - TOLERANCE

    def misses(self) -> bool:
        return self.excess() > 2 * math.sqrt(self.wrong * (1 - self.wrong) / self.claims)


def runner(command: str, table: pl.DataFrame) -> Callable[..., bytes]:
    """A way to run a command on the table, with some options, for its TSV."""
    arguments = [str(Path(os.environ.get("BUILD", ".")) / f"mleval-{command}"), "-f", "tsv"]
    arguments += ["-w", "w"] if "w" in table else []
    arguments += ["-s", "p_*"] if "p_0" in table else []
    csv = io.BytesIO()
    table.write_csv(csv, float_precision=9)
    return lambda *options: subprocess.check_output([*arguments, *options], input=csv.getvalue())


def read_tsv(text: bytes) -> pl.DataFrame:
    return pl.read_csv(text, separator="\t", infer_schema=False)


def true_values(population: Population, metrics: str) -> pl.DataFrame:
    """Totals are given for one row."""
    (table,) = population.models(np.random.default_rng(0), POPULATION_ROWS, 1)
    values = read_tsv(runner(population.command, table)("-m", metrics))
    is_total = pl.col("metric").str.contains("^(sse|sae|[tf][pn])(:|$)")
    return values.select("metric", truth=pl.col("value").cast(pl.Float64), is_total=is_total)


def tally_intervals(found: pl.DataFrame, truths: pl.DataFrame, rows: int) -> list[Rate]:
    """A trial without an interval makes no claim, and is left out."""
    truth = pl.col("truth") * pl.when("is_total").then(rows / POPULATION_ROWS).otherwise(1)
    tallies = (
        found.filter(pl.col("trial") != "(all)", pl.col("low") != "nan")
        .join(truths, on="metric", maintain_order="left")
        .group_by("metric", maintain_order=True)
        .agg(
            below=(truth < pl.col("low").cast(pl.Float64)).mean(),
            above=(truth > pl.col("high").cast(pl.Float64)).mean(),
            claims=pl.len(),
        )
    )
    return [
        Rate(metric, below + above, claims, detail=f" ({100 * below:.1f}, {100 * above:.1f})")
        for metric, below, above, claims in tallies.iter_rows()
    ]


def coverage(population: Population, rows: int, arguments: argparse.Namespace) -> list[Rate]:
    """Each trial is a group."""
    rng = np.random.default_rng([arguments.seed, rows])
    (table,) = population.models(rng, rows * arguments.trials, 1)
    table = table.with_columns(trial=pl.int_range(pl.len()) // rows)
    options = ("-m", arguments.metrics or "all", "--ci", RESAMPLES, "--by", "trial")
    found = read_tsv(runner(population.command, table)(*options))
    return tally_intervals(found, true_values(population, arguments.metrics or "all"), rows)


def false_alarms(
    population: Population, rows: int, arguments: argparse.Namespace, kind: str
) -> list[Rate]:
    """The trials' p-values are held to alpha. An exact test may raise fewer alarms."""
    metrics = (arguments.metrics or population.compared).split(",")

    def compare(trial: int) -> list[bytes]:
        rng = np.random.default_rng([arguments.seed, rows, trial])
        models = population.models(rng, rows, 2)
        if kind != "paired":
            (models[0],) = population.models(rng, rows * (UNEVEN if kind == "uneven" else 1), 1)
        table = pl.concat(model.with_columns(model=i) for i, model in enumerate(models))
        options = ["--model", "model", RESAMPLES, f"--seed={trial}", "-j1"]
        options += [] if kind == "paired" else ["--unpaired"]
        run = runner("compare", table)
        return [run("-m", metric, *options) for metric in metrics]

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        reports = [report for own in pool.map(compare, range(arguments.trials)) for report in own]
    found = read_tsv(b"".join(reports))
    tallies = (
        found.filter(pl.col("model") == "1", pl.col("p") != "nan")
        .group_by("metric", maintain_order=True)
        .agg(
            alarms=(pl.col("p").cast(pl.Float64) <= ALPHA).mean(),
            claims=pl.len(),
            is_exact=(pl.col("test") == "mcnemar").all(),
        )
    )
    return [Rate(*row) for row in tallies.iter_rows()]


def describe(rates: list[Rate], as_coverage: bool, everything: bool) -> str:
    def figure(rate: Rate) -> float:
        return 100 * (1 - rate.wrong if as_coverage else rate.wrong)

    figures = [figure(rate) for rate in rates]
    listed = (
        f"{rate.metric} {figure(rate):.1f}{'*' * rate.misses()}{rate.detail}"
        for rate in rates
        if everything or rate.excess() > 1e-9
    )
    return "  ".join([f"{len(rates):3} metrics {min(figures):.1f}-{max(figures):.1f}", *listed])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--trials", type=int, default=2000)
    parser.add_argument("--rows", default="200,10000")
    parser.add_argument("--kinds", default="covered,paired,unpaired,uneven")
    parser.add_argument("--metrics", help="check only these, and list each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("names", nargs="*", help="of populations; the default is all")
    arguments = parser.parse_args()
    missed = False
    for population in POPULATIONS:
        if arguments.names and population.name not in arguments.names:
            continue
        for rows in map(int, arguments.rows.split(",")):
            for kind in arguments.kinds.split(","):
                if kind == "covered":
                    rates = coverage(population, rows, arguments)
                else:
                    rates = false_alarms(population, rows, arguments, kind)
                missed |= any(rate.misses() for rate in rates)
                line = describe(rates, kind == "covered", bool(arguments.metrics))
                print(f"{population.name:17}{kind:9}{rows:6} {line}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
