"""Runs and times whole processes."""

import math
import os
import shlex
import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


class JobError(Exception):
    """A command failed, or the tools disagree."""


def words_of(command: str) -> list[str]:
    """Only a pipeline pays for a shell."""
    words = shlex.split(command)
    return ["sh", "-c", command] if "|" in words else words


@dataclass(frozen=True)
class Runner:
    folder: Path  # emptied before each run
    runs: int

    @property
    def stdout(self) -> Path:
        return self.folder / "stdout"

    @property
    def out(self) -> Path:
        """Where a command may make a folder of files."""
        return self.folder / "out"

    def run(self, words: Sequence[str]) -> float:
        """Returns the seconds from start to exit."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        stderr = self.folder / "stderr"
        program = shutil.which(words[0]) or words[0]
        environment = dict(os.environ)
        with self.stdout.open("wb") as output, stderr.open("wb") as errors:
            redirections = [
                (os.POSIX_SPAWN_DUP2, output.fileno(), 1),
                (os.POSIX_SPAWN_DUP2, errors.fileno(), 2),
            ]
            start = time.perf_counter()
            child = os.posix_spawn(program, list(words), environment, file_actions=redirections)
            _, status = os.waitpid(child, 0)
            seconds = time.perf_counter() - start
        if status != 0:
            message = stderr.read_text(errors="replace").strip()[-600:]
            raise JobError(f"{words[0]} exits {os.waitstatus_to_exitcode(status)}: {message}")
        return seconds

    def peak_mib(self, words: Sequence[str]) -> float:
        """Asks GNU time, since a child of this process would inherit our far larger peak."""
        figure = self.folder / "peak"
        self.run(["time", "-f", "%M", "-o", str(figure), *words])
        return int(figure.read_text()) / 1024

    def best_times(self, commands: Mapping[str, Sequence[str]]) -> dict[str, float]:
        """The commands take turns, so that a busy spell of the machine hits them all."""
        best = dict.fromkeys(commands, math.inf)
        for _ in range(self.runs):
            for name, words in commands.items():
                best[name] = min(best[name], self.run(words))
        return best
