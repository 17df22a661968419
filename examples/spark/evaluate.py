"""Evaluates a Parquet or CSV table with mleval on Spark.

spark-submit --py-files mleval_spark.py evaluate.py score s3a://bucket/predictions \\
    --columns label,probability --options='--approx' --report='-f json'
"""

import argparse
import shlex
import sys

import mleval_spark
from pyspark.sql import SparkSession


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=mleval_spark.COMMANDS)
    parser.add_argument("path")
    parser.add_argument("--format", choices=("parquet", "csv"), default="parquet")
    parser.add_argument("--columns", help="the columns to send, comma-separated (default: all)")
    parser.add_argument("--options", type=shlex.split, default=[], help="for mleval-COMMAND")
    parser.add_argument("--report", type=shlex.split, default=[], help="for mleval-merge")
    parser.add_argument("--ship", action="store_true", help="send mleval to the executors")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    spark = SparkSession.builder.appName("mleval").getOrCreate()
    if arguments.ship:
        mleval_spark.ship(spark)
    if arguments.format == "csv":
        # Fields stay text, so that mleval sees them as they were written.
        frame = spark.read.csv(arguments.path, header=True, mode="FAILFAST", enforceSchema=False)
    else:
        frame = spark.read.parquet(arguments.path)
    if arguments.columns:
        frame = frame.select(*(f"`{name}`" for name in arguments.columns.split(",")))
    done = mleval_spark.evaluate(frame, arguments.command, arguments.options, arguments.report)
    sys.stdout.write(done.stdout)
    sys.stderr.write(done.stderr)
    return done.returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Exception as error:  # Python would exit with 1, which stands for a failed gate.
        print(f"evaluate.py: {error}", file=sys.stderr)
        sys.exit(2)
