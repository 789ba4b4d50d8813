"""Scores scikit-learn's linear model and its MLP on given splits. Reads and writes JSON on the standard streams."""

import json
import sys
import warnings

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# The default of 200 epochs ends before the MLP has fitted most small tables, which would flatter us.
EPOCHS = 1000


def models(classifies, seed):
    if classifies:
        return {"linear": LogisticRegression(max_iter=EPOCHS), "mlp": MLPClassifier(max_iter=EPOCHS, random_state=seed)}
    mlp = MLPRegressor(max_iter=EPOCHS, random_state=seed)
    return {"linear": LinearRegression(), "mlp": TransformedTargetRegressor(mlp, transformer=StandardScaler())}


def scores(x, y, classifies, seed, test_rows):
    tested = np.isin(np.arange(len(y)), test_rows)
    return {
        name: make_pipeline(StandardScaler(), model).fit(x[~tested], y[~tested]).score(x[tested], y[tested])
        for name, model in models(classifies, seed).items()
    }


warnings.simplefilter("ignore", ConvergenceWarning)
job = json.load(sys.stdin)
x, y = np.array(job["inputs"]), np.array(job["targets"])
classifies = job["task"] == "classification"
json.dump([scores(x, y, classifies, split["seed"], split["testRows"]) for split in job["splits"]], sys.stdout)
