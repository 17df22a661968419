"""Measures one job of each kind, giving a row of the report."""

import json
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass

from bench import answers
from bench.jobs import Cost, Race
from bench.peers import with_duckdb
from bench.peers.task import Task
from bench.process import Runner, words_of
from bench.report import Row, duration, size_of, verdict
from bench.workloads import Cache

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class NotBuiltError(Exception):
    """The job's command is not in the build folder."""


def require_built(command: str) -> None:
    for program in re.findall(r"\bmleval-\w+", command):
        if not shutil.which(program):
            raise NotBuiltError(f"{program} is not built")


@dataclass(frozen=True)
class Bench:
    runner: Runner
    workloads: Cache
    peers: list[str]
    duckdb: str

    def fill(self, template: str, quote: Callable[[str], str] = str) -> str:
        def path(match: re.Match[str]) -> str:
            return quote(str(self.runner.out if match[1] == "out" else self.workloads[match[1]]))

        return PLACEHOLDER.sub(path, template)

    def words(self, command: str) -> list[str]:
        require_built(command)
        return words_of(self.fill(command, shlex.quote))

    def peer_words(self, peer: str, task: Task) -> list[str]:
        file, truth = self.fill(task.file), self.fill(task.truth)
        task = task._replace(file=file, truth=truth, out=str(self.runner.out))
        if peer == "duckdb":
            return [self.duckdb, "-init", "/dev/null", "-c", with_duckdb.script(task)]
        return [sys.executable, "-m", f"bench.peers.with_{peer}", json.dumps(task)]

    def check_answers(self, race: Race, ours: list[str], peers: dict[str, list[str]]) -> None:
        read_partition = answers.PARTITION_READERS.get(race.task.question)
        self.runner.run(ours if read_partition else [*ours, "-f", "tsv"])
        our_answer = (read_partition or answers.from_mleval)(self.runner)
        for peer, words in peers.items():
            self.runner.run(words)
            answer = (read_partition or answers.from_peer)(self.runner)
            answers.check_agreement(our_answer, answer, peer)

    def race(self, race: Race) -> Row:
        ours = self.words(f"{race.command} {race.task.file}")
        peers = {
            peer: self.peer_words(peer, race.task) for peer in race.peers if peer in self.peers
        }
        peak = self.runner.peak_mib(ours)
        if peers:
            self.check_answers(race, ours, peers)
        times = self.runner.best_times({"mleval": ours, **peers})
        cells = {
            "Job": race.name,
            "Input": size_of(self.workloads[race.task.file.strip("{}")]),
            **{tool: duration(times.get(tool)) for tool in ("mleval", *self.peers)},
            "Ratio": "",
            "Goal": f"{race.goal:g}x",
            "Peak MiB": f"{peak:.0f}",
            "Limit": str(race.memory_mib or ""),
        }
        ratio = min((times[peer] for peer in peers), default=0) / times["mleval"]
        if peers:
            cells["Ratio"] = f"{ratio:.1f}x"
        cells["Misses"] = verdict(
            speed=bool(peers) and ratio < race.goal, memory=peak > (race.memory_mib or peak)
        )
        return Row(cells, rank=ratio)

    def cost(self, cost: Cost) -> Row:
        commands = {"job": self.words(cost.command), "base": self.words(cost.base)}
        times = self.runner.best_times(commands)
        ratio = times["job"] / times["base"]
        cells = {
            "Job": cost.name,
            "Time": duration(times["job"]),
            "Base": duration(times["base"]),
            "Cost": f"{ratio:.2f}x",
            "Limit": f"{cost.limit:g}x",
            "Misses": verdict(speed=ratio > cost.limit),
        }
        return Row(cells, rank=cost.limit / ratio)

    def threads(self, race: Race) -> Row:
        commands = {
            jobs: self.words(f"{race.command} {jobs} {race.task.file}") for jobs in ("-j1", "-j2")
        }
        one, two = self.runner.best_times(commands).values()
        # Amdahl's law: two = one * (serial + (1 - serial) / 2).
        serial = min(max(2 * two / one - 1, 0), 1)
        cells = {
            "Job": race.name,
            "-j1": duration(one),
            "-j2": duration(two),
            "Speed-up": f"{one / two:.2f}x",
            "Serial share": f"{serial:.0%}",
        }
        return Row(cells, rank=one / two)
