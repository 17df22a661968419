"""Writes the samples in this folder from the data sets that scikit-learn bundles."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, PredefinedSplit, StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor


def save(name: str, table: pd.DataFrame) -> None:
    table.to_csv(Path(__file__).with_name(f"{name}.csv"), index=False, float_format="%.10g")


def raw_table(bundle: Any, target: str, classes: list[str] | None = None) -> pd.DataFrame:
    names = bundle.data.columns.str.removesuffix(" (cm)").str.replace(r"\W", "_", regex=True)
    values = np.take(classes, bundle.target) if classes else bundle.target
    return bundle.data.set_axis(names, axis="columns").assign(**{target: values})


def start_predictions(actual: pd.Series, splitter: Any, **segment: Any) -> pd.DataFrame:
    folds = np.zeros(len(actual), int)
    for number, (_, test) in enumerate(
        splitter(5, shuffle=True, random_state=1).split(actual, actual)
    ):
        folds[test] = number + 1
    return pd.DataFrame({"id": actual.index + 1, "fold": folds, **segment, "actual": actual})


def out_of_fold(model: Any, features: pd.DataFrame, table: pd.DataFrame, method: str) -> Any:
    folds = PredefinedSplit(table["fold"])
    return cross_val_predict(model, features, table["actual"], cv=folds, method=method)


def logistic() -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression())


def cancer_predictions(cancer: pd.DataFrame) -> pd.DataFrame:
    malignant = (cancer["diagnosis"] == "malignant").astype(int)
    texture = np.where(cancer["mean_texture"] < 19, "even", "varied")
    table = start_predictions(malignant, StratifiedKFold, texture=texture)
    for prefix, model in ("", logistic()), ("old_", GaussianNB()):
        score = out_of_fold(model, cancer.filter(regex="^mean_"), table, "predict_proba")[:, 1]
        table[f"{prefix}predicted"] = (score >= 0.5).astype(int)
        table[f"{prefix}score"] = score
    return table


def iris_predictions(iris: pd.DataFrame) -> pd.DataFrame:
    sepal = np.where(iris["sepal_width"] <= 3, "narrow", "wide")
    table = start_predictions(iris["species"], StratifiedKFold, sepal=sepal)
    shares = out_of_fold(logistic(), iris.filter(like="sepal"), table, "predict_proba")
    classes = np.unique(iris["species"])
    table["predicted"] = classes[shares.argmax(axis=1)]
    table[[f"p_{name}" for name in classes]] = shares
    return table


def diabetes_predictions(diabetes: pd.DataFrame) -> pd.DataFrame:
    age = pd.cut(diabetes["age"], [0, 39, 59, 79], labels=["19-39", "40-59", "60-79"])
    table = start_predictions(diabetes["progression"], KFold, age=age)
    features = diabetes.drop(columns="progression")
    tree = DecisionTreeRegressor(max_depth=3, random_state=1)
    for column, model in ("predicted", LinearRegression()), ("old_predicted", tree):
        table[column] = out_of_fold(model, features, table, "predict").round(2)
    return table


def main() -> None:
    species = ["setosa", "versicolor", "virginica"]
    iris = raw_table(datasets.load_iris(as_frame=True), "species", species)
    wine = raw_table(datasets.load_wine(as_frame=True), "cultivar", ["1", "2", "3"])
    diagnoses = ["malignant", "benign"]
    cancer = raw_table(datasets.load_breast_cancer(as_frame=True), "diagnosis", diagnoses)
    diabetes = raw_table(datasets.load_diabetes(as_frame=True, scaled=False), "progression")
    save("iris", iris)
    save("wine", wine)
    save("breast_cancer", cancer)
    save("diabetes", diabetes)
    save("iris_predictions", iris_predictions(iris))
    save("breast_cancer_predictions", cancer_predictions(cancer))
    save("diabetes_predictions", diabetes_predictions(diabetes))


if __name__ == "__main__":
    main()
