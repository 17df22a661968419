"""Times mleval against Polars, DuckDB and pandas, and checks that all give the same answer."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from bench import jobs, report
from bench.measure import Bench, NotBuiltError
from bench.process import JobError, Runner
from bench.workloads import Cache

Section = dict[str, Callable[[], report.Row]]  # how to measure each job, by name


def parse_options() -> argparse.Namespace:
    build = Path(os.environ["BUILD"])
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add("patterns", nargs="*", metavar="JOB", help="a name, a pattern like 'score*', or headlines")
    add("-l", "--list", action="store_true", help="name the jobs and stop")
    add("-r", "--runs", type=int, default=5, help="take the best of this many runs (5)")
    add("-s", "--scale", type=float, default=1, help="multiply the numbers of rows by this")
    add("--no-pandas", action="store_true", help="leave out the slowest peer")
    add("--no-peers", action="store_true", help="time only mleval")
    add("--rank", action="store_true", help="put the worst results first")
    data = os.environ.get("BENCH_DATA") or build / "bench-data"
    add("--data", type=Path, default=data, help="where workloads are kept ($BENCH_DATA)")
    return parser.parse_args()


def sections(bench: Bench) -> dict[str, Section]:
    threaded = [replace(race, name=f"threads-{race.name}") for race in jobs.THREADED]
    return {
        "Against the best peer": {race.name: partial(bench.race, race) for race in jobs.RACES},
        "Against a lighter run": {cost.name: partial(bench.cost, cost) for cost in jobs.COSTS},
        "One thread against two": {race.name: partial(bench.threads, race) for race in threaded},
    }


def is_chosen(name: str, patterns: list[str]) -> bool:
    if "headlines" in patterns and any(race.name == name for race in jobs.HEADLINES):
        return True
    return not patterns or any(fnmatch(name, pattern) for pattern in patterns)


def run_section(title: str, section: Section, rank: bool) -> bool:
    """Returns whether every job that could run did so, with the right answer."""
    rows, notes, all_right = [], [], True
    for name, measure in section.items():
        if sys.stderr.isatty():
            print(name, file=sys.stderr)
        try:
            rows.append(measure())
        except NotBuiltError as reason:
            notes.append(f"- {name}: skipped: {reason}")
        except JobError as reason:
            notes.append(f"- {name}: FAILED: {reason}")
            all_right = False
    if rank:
        rows.sort(key=lambda row: row.rank)
    blocks = [f"\n### {title}", report.table(rows) if rows else "", "\n".join(notes)]
    print(*filter(None, blocks), sep="\n\n", flush=True)
    return all_right


def main() -> int:
    options = parse_options()
    peers = (
        [] if options.no_peers else list(jobs.FAST_PEERS if options.no_pandas else jobs.ALL_PEERS)
    )
    options.data.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="run-", dir=options.data) as folder:
        workloads = Cache(options.data, options.scale)
        bench = Bench(Runner(Path(folder), options.runs), workloads, peers, os.environ["DUCKDB"])
        chosen = {
            title: {name: job for name, job in section.items() if is_chosen(name, options.patterns)}
            for title, section in sections(bench).items()
        }
        names = [name for section in chosen.values() for name in section]
        if not names:
            sys.exit("bench/run: no such job; --list names them")
        if options.list:
            print(*names, sep="\n")
            return 0
        scaled = "" if options.scale == 1 else f" Rows are scaled by {options.scale:g}."
        print(f"Whole processes on cached files, best of {options.runs} runs.{scaled}")
        print(f"{report.machine()}. {report.versions(peers, bench.duckdb)}.")
        results = [run_section(title, part, options.rank) for title, part in chosen.items() if part]
    return 0 if all(results) else 1


sys.exit(main())
