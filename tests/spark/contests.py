"""The same metrics from MLlib's evaluators and from mleval."""

from dataclasses import dataclass

import mleval_spark
from pyspark.ml import evaluation


def values(report):
    """A TSV report by its leading cells, joined with slashes."""
    rows = (line.split("\t") for line in report.splitlines()[1:])
    return {"/".join(row[:-1]): float(row[-1]) for row in rows}


@dataclass
class Contest:
    command: str
    actual: str
    prediction: str
    evaluator: object
    metrics: dict  # MLlib's names by mleval's

    def by_mleval(self, frame, weight=None, **more):
        columns = [self.actual, self.prediction, *([weight] if weight else [])]
        options = ["-a", self.actual, "-s" if self.command == "score" else "-p", self.prediction]
        options += ["-m", ",".join(self.metrics), *(["-w", weight] if weight else [])]
        done = mleval_spark.evaluate(
            frame.select(columns), self.command, options, ["-f", "tsv"], **more
        )
        return values(done.stdout)

    def by_mllib(self, frame, weight=None):
        """One pass gives every metric, where `evaluate` would make a pass for each."""
        evaluator = self.evaluator()
        if weight:
            evaluator.setWeightCol(weight)
        evaluator._transfer_params_to_java()
        found = evaluator._java_obj.getMetrics(frame._jdf)
        results = {ours: getattr(found, theirs)() for ours, theirs in self.metrics.items()}
        if self.command == "score":
            found.unpersist()
        return results


CONTESTS = [
    Contest(
        "confusion",
        "class",
        "guess",
        lambda: evaluation.MulticlassClassificationEvaluator(
            labelCol="class", predictionCol="guess"
        ),
        {
            "accuracy": "accuracy",
            "precision_weighted": "weightedPrecision",
            "recall_weighted": "weightedRecall",
            "f1_weighted": "weightedFMeasure",
        },
    ),
    Contest(
        "regress",
        "amount",
        "forecast",
        lambda: evaluation.RegressionEvaluator(labelCol="amount", predictionCol="forecast"),
        {
            "mse": "meanSquaredError",
            "rmse": "rootMeanSquaredError",
            "mae": "meanAbsoluteError",
            "r2": "r2",
        },
    ),
    Contest(
        "score",
        "label",
        "score",
        lambda: evaluation.BinaryClassificationEvaluator(rawPredictionCol="score", numBins=0),
        {"roc_auc": "areaUnderROC"},
    ),
]
