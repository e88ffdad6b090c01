"""scikit-learn's k-nearest neighbours. The config declares k as a hyperparameter, and its schedule sets it."""

from protocol import Array, Model, serve
from sklearn.neighbors import KNeighborsRegressor


def train(x: Array, y: Array, seed: int, k: int | None = None) -> Model:
    n, d = x.shape
    k = min(k or int(n ** (2 / (2 + d))) | 1, n)  # by default, the classical choice for a Lipschitz eta
    radius = (k / n) ** (1 / d) / 2  # about that of k neighbours in the unit cube
    # The mean label of the neighbours estimates 2 eta - 1.
    return Model(KNeighborsRegressor(n_neighbors=k).fit(x, y).predict, {"length_scale": radius / 4})


serve(train)
