"""Evaluates a Spark DataFrame with mleval, where the rows are.

Each partition is piped through `mleval-COMMAND --partial` on its executor, and only the summaries
move. The rows stay in the JVM: they are never handed to Python. This needs a classic session, not
Spark Connect.
"""

import math
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from typing import Any

from pyspark.ml.functions import vector_to_array
from pyspark.ml.linalg import VectorUDT
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import ArrayType, DataType, FloatType, NumericType

COMMANDS = ("confusion", "regress", "score")


def ship(spark: SparkSession) -> None:
    """Sends the driver's copy of mleval to executors that do not have their own."""
    for name in (*COMMANDS, "merge"):
        path = shutil.which(f"mleval-{name}")
        if path is None:
            raise FileNotFoundError(f"mleval-{name} is not on the PATH")
        spark.sparkContext.addFile(path)


def evaluate(
    frame: DataFrame,
    command: str,
    options: Sequence[str] = (),
    report: Sequence[str] = (),
    fan_in: int = 64,
) -> subprocess.CompletedProcess[str]:
    """Runs `mleval-COMMAND OPTIONS` over the frame, and `mleval-merge REPORT` on the driver.

    Every column is piped, so select just those that the options name. The report is the result's
    `stdout`, and its `returncode` is 1 if a gate failed. Any other failure raises an exception.
    """
    if command not in COMMANDS or fan_in < 2:
        raise ValueError(f"the command must be one of {COMMANDS}, and fan_in at least 2")
    summarise = [f"mleval-{command}", "--partial", "--header", "--delimiter=,", "--escape=double"]
    summarise += ["--jobs=1", *options]
    header = ",".join('"' + name.replace('"', '""') + '"' for name in ["_", *frame.columns])
    # Mistakes in the options show here, before any task starts.
    of_no_rows = _run(summarise, header + "\n").stdout

    summaries, count = _pipe(_as_csv(frame), f"line={_word(header)}", summarise)
    expected = count + 1
    while count > fan_in:
        groups = math.ceil(count / fan_in)
        grouped = summaries.withColumn("group", sql.spark_partition_id() % groups)
        # Groups are placed by hash, so a partition may get none.
        summaries, count = _pipe(
            grouped.repartition(groups, "group").select("value"),
            "IFS= read -r line || exit 0",
            ["mleval-merge", "--partial", "--jobs=1"],
        )
    lines = "\n".join([of_no_rows, *(row.value for row in summaries.collect())])
    return _run(["mleval-merge", f"--expect={expected}", *report], lines)


def _run(command: Sequence[str], text: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr.strip())
    return done


def _field(column: Column, kind: DataType) -> Column:
    if isinstance(kind, VectorUDT):
        column = sql.when(column.isNotNull(), vector_to_array(column))
    elif isinstance(kind, FloatType):
        column = column.cast("double")
    elif isinstance(kind, ArrayType) and isinstance(kind.elementType, FloatType):
        column = column.cast("array<double>")
    text = column.cast("string")
    if not isinstance(kind, NumericType):
        text = sql.concat(
            sql.lit('"'), sql.replace(text, sql.lit('"'), sql.lit('""')), sql.lit('"')
        )
    return sql.coalesce(text, sql.lit(""))


def _as_csv(frame: DataFrame) -> DataFrame:
    """The constant first field keeps a row of nulls from passing for a blank line."""
    fields = (
        _field(sql.col("`" + field.name.replace("`", "``") + "`"), field.dataType)
        for field in frame.schema
    )
    return frame.select(sql.concat_ws(",", sql.lit("0"), *fields))


def _word(text: str) -> str:
    """A shell word in ASCII, since an executor's locale may garble anything else."""
    if text.isascii():
        return shlex.quote(text)
    return "\"$(printf '" + "".join(f"\\{byte:03o}" for byte in text.encode()) + "')\""


def _pipe(lines: DataFrame, set_line: str, command: Sequence[str]) -> tuple[DataFrame, int]:
    """Pipes a first line and then each partition's own through the command.

    Returns the output and its number of partitions. The JVM's pipe always checks the exit status,
    as Python's does only with checkCode=True. Shipped files are in the working directory.
    """
    spark = lines.sparkSession
    jvm: Any = spark._jvm
    strings = jvm.org.apache.spark.sql.Encoders.STRING()
    words = " ".join(map(_word, command))
    script = f'{set_line}; {{ printf "%s\\n" "$line"; cat; }} | PATH="$PWD:$PATH" {words}'
    rdd = getattr(lines._jdf, "as")(strings).toJavaRDD()
    piped = rdd.pipe(["sh", "-c", script], {}, False, 1 << 16, "UTF-8")
    output = spark._jsparkSession.createDataset(piped.rdd(), strings).toDF()
    return DataFrame(output, spark), piped.getNumPartitions()
