"""examples/spark on real executors. Run it with `make check-spark`."""

import contextlib
import io
import sys
import tempfile
import unittest
from unittest import mock

import cluster
import evaluate
import mleval_spark
from contests import CONTESTS, values
from pyspark.ml.functions import array_to_vector
from pyspark.sql import functions as sql

ROWS = 20_000


class OnExecutors(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.spark = cluster.start()
        cls.addClassCleanup(cls.spark.stop)
        cls.frame = cluster.predictions(cls.spark, ROWS, 7).cache()

    def report(self, frame, command, *options):
        return values(mleval_spark.evaluate(frame, command, options, ["-f", "tsv"]).stdout)

    def assert_close(self, got, wanted):
        self.assertEqual(got.keys(), wanted.keys())
        for name, value in wanted.items():
            self.assertAlmostEqual(got[name], value, delta=1e-12 * abs(value), msg=name)

    def test_equals_mllib(self):
        for contest in CONTESTS:
            for weight in (None, "weight"):
                with self.subTest(contest.command, weight=weight):
                    got = contest.by_mleval(self.frame, weight)
                    wanted = contest.by_mllib(self.frame, weight)
                    # MLlib's weighted r2 mixes two corrections for bias; scikit-learn's has none.
                    if weight and "r2" in wanted:
                        self.assertAlmostEqual(got.pop("r2"), wanted.pop("r2"), delta=1 / ROWS)
                    self.assert_close(got, wanted)

    def test_a_deep_tree_with_empty_partitions_and_ties(self):
        frame = self.frame.where(sql.spark_partition_id() % 3 != 0)
        frame = frame.withColumn("score", sql.round("score", 2))
        contest = CONTESTS[-1]
        self.assert_close(contest.by_mleval(frame, fan_in=2), contest.by_mllib(frame))

    def test_a_failing_partition_fails_the_job(self):
        spoiled = sql.when(sql.spark_partition_id() != 5, sql.col("forecast"))
        frame = self.frame.select("amount", spoiled.alias("forecast"))
        with self.assertRaisesRegex(Exception, "exited with status 2"):
            self.report(frame, "regress", "-a", "amount", "-p", "forecast")

    def test_a_failure_among_the_rows_fails_the_job(self):
        broken = sql.when(sql.col("score") > 0.999, sql.raise_error("a lost block")).otherwise(1.0)
        frame = self.frame.select(sql.col("amount").alias("actual"), broken.alias("predicted"))
        with self.assertRaisesRegex(Exception, "a lost block"):
            self.report(frame, "regress")

    def test_a_wrong_column_is_reported_by_the_driver(self):
        with self.assertRaisesRegex(RuntimeError, "nonesuch"):
            self.report(self.frame, "regress", "-a", "nonesuch")

    def test_text_and_nulls_arrive_as_they_are(self):
        awkward = 'é, "x"\\\n$(y)'
        pairs = [(awkward, awkward), (awkward, "b"), ("b", "b"), (None, None)]
        rows = sql.array(*(sql.array(*map(sql.lit, pair)) for pair in pairs))
        frame = self.spark.range(1).select(sql.explode(rows).alias("pair"))
        frame = frame.select(frame.pair[0].alias("vérité's"), frame.pair[1].alias("a.b"))
        options = ["-a", "vérité's", "-p", "a.b", "--skip-missing", "--positive", awkward]
        self.assertEqual(
            self.report(frame, "confusion", *options, "-m", "n,skipped,recall"),
            {"n": 3, "skipped": 1, "recall": 0.5},
        )

    def test_vectors_of_probabilities(self):
        vector = array_to_vector(sql.array(1 - sql.col("score"), sql.col("score")))
        frame = self.frame.select("label", vector.alias("probability"))
        self.assert_close(
            self.report(frame, "score", "-m", "roc_auc,log_loss"),
            self.report(self.frame.select("label", "score"), "score", "-m", "roc_auc,log_loss"),
        )

    def test_the_script_reads_paths_and_passes_on_a_gate(self):
        for kind in ("parquet", "csv"):
            with self.subTest(kind), tempfile.TemporaryDirectory() as folder:
                self.frame.write.save(f"{folder}/table", kind, header=True)
                arguments = ["evaluate.py", "score", f"{folder}/table", f"--format={kind}"]
                arguments += ["--columns=label,score", "--report=--get n --require roc_auc>0.99"]
                with (
                    mock.patch.object(sys, "argv", arguments),
                    contextlib.redirect_stdout(io.StringIO()) as output,
                    contextlib.redirect_stderr(io.StringIO()) as complaints,
                ):
                    self.assertEqual(evaluate.main(), 1)
                self.assertEqual(output.getvalue(), f"{ROWS}\n")
                self.assertIn("roc_auc", complaints.getvalue())


if __name__ == "__main__":
    unittest.main(warnings="ignore")
