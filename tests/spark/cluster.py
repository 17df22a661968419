"""Two real executors on this machine, and predictions for them to judge."""

import os
import shutil

import mleval_spark
from pyspark.sql import SparkSession
from pyspark.sql import functions as sql


def start():
    """The executors lack mleval on their PATH, so they run only what is shipped to them."""
    path = os.environ["PATH"]
    os.environ["PATH"] = os.pathsep.join(
        folder for folder in path.split(os.pathsep) if not shutil.which("mleval-merge", path=folder)
    )
    spark = (
        SparkSession.builder.master("local-cluster[2,1,1024]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.task.maxFailures", "1")
        .config("spark.log.level", "OFF")
        .getOrCreate()
    )
    os.environ["PATH"] = path
    mleval_spark.ship(spark)
    return spark


def predictions(spark, rows, partitions):
    drawn = spark.range(0, rows, 1, partitions).select(
        sql.floor(sql.rand(1) * 10).cast("double").alias("class"),
        (sql.randn(2) * 20 + 100).alias("amount"),
        sql.rand(3).alias("score"),
        (sql.rand(4) * 2).alias("weight"),
    )
    return drawn.withColumns(
        {
            "guess": sql.when(sql.rand(5) < 0.8, sql.col("class")).otherwise(
                sql.floor(sql.rand(6) * 10).cast("double")
            ),
            "forecast": sql.col("amount") + sql.randn(7) * 5 + 1,
            "label": (sql.rand(8) < sql.col("score")).cast("double"),
        }
    )
