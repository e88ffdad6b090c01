"""scikit-learn's k-nearest neighbours, with k about n^(2/(2+d)): the classical choice for a Lipschitz eta."""

from protocol import Array, Model, serve
from sklearn.neighbors import KNeighborsRegressor


def train(x: Array, y: Array, seed: int) -> Model:
    n, d = x.shape
    k = min(int(n ** (2 / (2 + d))) | 1, n)  # odd, so that no vote is tied
    # The mean label of the neighbours estimates 2 eta - 1.
    return Model(KNeighborsRegressor(n_neighbors=k).fit(x, y).predict)


serve(train)
