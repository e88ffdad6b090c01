"""scikit-learn's SVC, with lambda = c1 n^-a and gamma = c2 n^b. Usage: svc.py C1 A C2 B"""

import sys

import numpy as np
from protocol import Array, Model, serve
from sklearn.svm import SVC


def train(x: Array, y: Array, seed: int) -> Model:
    if np.all(y == y[0]):  # SVC refuses a single class
        return Model(lambda points: np.full(len(points), y[0]))
    c1, a, c2, b = map(float, sys.argv[1:])
    n = len(y)
    penalty, gamma = c1 * n**-a, c2 * n**b
    svc = SVC(C=1 / (2 * n * penalty), gamma=gamma, random_state=seed).fit(x, y)
    return Model(svc.decision_function, {"lambda": penalty, "gamma": gamma, "length_scale": gamma**-0.5})


serve(train)
