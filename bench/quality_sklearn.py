"""Prints the accuracy of scikit-learn's MLP by stratified 10-fold cross-validation, over seeds.

usage: quality_sklearn.py FILE.csv TARGET INPUT,INPUT,... [SEEDS]
"""

import sys
import warnings

import pandas
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore", ConvergenceWarning)
table = pandas.read_csv(sys.argv[1])
ratings, inputs = table[sys.argv[2]], table[sys.argv[3].split(",")]
scores = []
for seed in range(1, 1 + int(sys.argv[4] if len(sys.argv) > 4 else 5)):
    network = make_pipeline(StandardScaler(), MLPClassifier((30,), max_iter=500, random_state=seed))
    folds = StratifiedKFold(10, shuffle=True, random_state=seed)
    scores.append((cross_val_predict(network, inputs, ratings, cv=folds) == ratings).mean())
print(f"accuracy {sum(scores) / len(scores):.4f}, {min(scores):.4f} to {max(scores):.4f} over seeds")
