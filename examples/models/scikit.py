#!/usr/bin/env python3
"""Any scikit-learn estimator, by name and with its parameters. Needs scikit-learn and pandas.

    mleval-cv -a species -M 'forest=./scikit.py RandomForestClassifier max_depth=3' iris.csv

Numeric features are imputed and standardised, and others one-hot encoded, by the training rows
alone.
"""

import ast
import os
import sys
from typing import Any

import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils import all_estimators


def parameter(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    try:
        return name, ast.literal_eval(value)
    except (ValueError, SyntaxError):
        return name, value


def make_model(name: str, parameters: dict[str, Any], seed: int) -> Any:
    estimators = dict(all_estimators(type_filter=["classifier", "regressor"]))
    if name not in estimators:
        sys.exit(f"scikit-learn has no classifier or regressor named {name}")
    estimator = estimators[name](**parameters)
    if "random_state" in estimator.get_params() and "random_state" not in parameters:
        estimator.set_params(random_state=seed % 2**32)
    features = make_column_transformer(
        (
            make_pipeline(SimpleImputer(), StandardScaler()),
            make_column_selector(dtype_include="number"),
        ),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return make_pipeline(features, estimator)


def read(variable: str, converters: dict[str, type]) -> pd.DataFrame:
    delimiter = os.environ["MLEVAL_DELIMITER"]
    return pd.read_csv(
        os.environ[variable],
        sep=r"\s+" if delimiter == " " else delimiter,
        converters=converters,
        float_precision="round_trip",
    )


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit("usage: scikit.py ESTIMATOR [PARAMETER=VALUE...]")
    target, wanted = os.environ["MLEVAL_TARGET"], os.environ["MLEVAL_PREDICT"]
    train = read("MLEVAL_TRAIN", {} if wanted == "numbers" else {target: str})
    test = read("MLEVAL_TEST", {})
    parameters = dict(map(parameter, sys.argv[2:]))
    model = make_model(sys.argv[1], parameters, int(os.environ["MLEVAL_SEED"]))
    model.fit(train.drop(columns=target), train[target])
    if wanted == "probabilities":
        output = pd.DataFrame(model.predict_proba(test), columns=model.classes_)
    else:
        output = pd.DataFrame({"predicted": model.predict(test)})
    output.to_csv(sys.stdout, index=False)


if __name__ == "__main__":
    main()
