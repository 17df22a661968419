"""Times mleval beside MLlib on a Parquet table of ten million rows: `make bench-spark`."""

import tempfile
import time

import cluster
from contests import CONTESTS

ROWS, PARTITIONS, RUNS = 10_000_000, 8, 2


def best_time(job, frame):
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        values = job(frame)
        times.append(time.perf_counter() - start)
    return min(times), values


def main():
    spark = cluster.start()
    with tempfile.TemporaryDirectory() as folder:
        cluster.predictions(spark, ROWS, PARTITIONS).write.parquet(f"{folder}/table")
        spark.conf.set("spark.sql.files.minPartitionNum", PARTITIONS)
        frame = spark.read.parquet(f"{folder}/table")
        print("command\tmleval\tMLlib\tratio\tdifference")
        for contest in CONTESTS:
            ours, got = best_time(contest.by_mleval, frame)
            theirs, wanted = best_time(contest.by_mllib, frame)
            gap = max(abs(got[name] / wanted[name] - 1) for name in wanted)
            print(
                f"{contest.command}\t{ours:.1f} s\t{theirs:.1f} s\t{theirs / ours:.1f}\t{gap:.0e}",
                flush=True,
            )
    spark.stop()


if __name__ == "__main__":
    main()
