"""Times mleval beside MLlib on a Parquet table of ten million rows: `make bench-spark`."""

import contextlib
import os
import tempfile
import time
from pathlib import Path

import cluster
from contests import CONTESTS

ROWS, PARTITIONS = 10_000_000, 8


def cpu_seconds(pid):
    """Of a process and all its descendants, those that have ended too."""
    total = 0.0
    with contextlib.suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        total = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if path.read_text().rpartition(")")[2].split()[1] == str(pid):
                total += cpu_seconds(path.parent.name)
    return total


def timed(job, frame):
    """After a run on a sample, which has the JVMs compile the job."""
    job(frame.sample(0.02, seed=1))
    cpu, start = cpu_seconds(os.getpid()), time.perf_counter()
    values = job(frame)
    wall = time.perf_counter() - start
    return f"{wall:.1f} s\t{cpu_seconds(os.getpid()) - cpu:.1f} s", values


def main():
    spark = cluster.start()
    with tempfile.TemporaryDirectory() as folder:
        cluster.predictions(spark, ROWS, PARTITIONS).write.parquet(f"{folder}/table")
        spark.conf.set("spark.sql.files.minPartitionNum", PARTITIONS)
        frame = spark.read.parquet(f"{folder}/table")
        print("command\tmleval\tits CPU\tMLlib\tits CPU\tdifference")
        for contest in CONTESTS:
            ours, got = timed(contest.by_mleval, frame)
            theirs, wanted = timed(contest.by_mllib, frame)
            gap = max(abs(got[name] / wanted[name] - 1) for name in wanted)
            print(f"{contest.command}\t{ours}\t{theirs}\t{gap:.0e}", flush=True)
    spark.stop()


if __name__ == "__main__":
    main()
