"""Prints the results as Markdown."""

import os
import platform
import re
import subprocess
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path


@dataclass(frozen=True)
class Row:
    cells: dict[str, str]  # by heading
    rank: float  # the lower, the worse for mleval


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def size_of(path: Path) -> str:
    size = sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
    return f"{size / 1e6:.0f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


def verdict(**missed: bool) -> str:
    return ", ".join(goal for goal, was_missed in missed.items() if was_missed)


def table(rows: list[Row]) -> str:
    lines = [list(rows[0].cells), *(list(row.cells.values()) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])

    def aligned(cells: list[str]) -> str:
        padded = [cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]
        return f"| {' | '.join(padded)} |"

    return "\n".join(map(aligned, lines))


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = len(os.sched_getaffinity(0))
    gib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    processor = model[1] if model else platform.machine()
    return f"{cores} cores of {processor}, {gib:.0f} GiB, {platform.system()}"


def versions(peers: list[str], duckdb: str) -> str:
    packages = {"polars": ["polars", "numpy"], "pandas": ["pandas", "scikit-learn", "scipy"]}
    found = [f"{name} {version(name)}" for peer in peers for name in packages.get(peer, [])]
    if "duckdb" in peers:
        found.append(
            "duckdb " + subprocess.check_output([duckdb, "--version"], text=True).split()[0]
        )
    return ", ".join([f"Python {platform.python_version()}", *found])
