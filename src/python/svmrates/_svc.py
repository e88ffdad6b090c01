"""A scikit-learn classifier on the library's solver."""

import itertools
import math
import numbers
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import validation
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets

from . import _core
from ._values import Floats, Value, to_floats, to_values

Indices = NDArray[np.intp]

_KERNELS = {"rbf": "gaussian", "linear": "linear", "poly": "polynomial", "sigmoid": "tanh"}
_LARGEST_DRIFT = 1e-3  # of a predicted value from the solver's own, where the margin is 1


@dataclass
class _Machine:
    """f = offset + sum_i weights[i] k(centres[i], .), which is positive for the second of two classes."""

    centres: Floats
    weights: Floats
    offset: float
    model: dict[str, Value]
    gamma: float
    taps: int

    @cached_property
    def _function(self) -> _core.Expansion:
        return _core.Expansion(self.centres, self.centres.shape[1], self.weights, self.offset, self.model, self.gamma,
                               self.taps)

    def __call__(self, x: Floats) -> Floats:
        return np.frombuffer(self._function.evaluate(x)) if len(self.weights) > 0 else np.full(len(x), self.offset)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_function"}


def _positive(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be finite and > 0, got {value!r}")
    return float(value)


def _sample_weights(sample_weight: ArrayLike | None, n: int) -> Floats:
    weights = to_floats("sample_weight", 1 if sample_weight is None else sample_weight)
    if weights.shape not in ((), (n,)):
        raise ValueError(f"sample_weight must have the shape ({n},), got {weights.shape}")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.max() > 0):
        raise ValueError("sample_weight must be finite and >= 0, and the weights not all zero, got values from "
                         f"{weights.min()} to {weights.max()}")
    return np.broadcast_to(weights, n)


def _merge_rows(x: Floats, labels: Indices, weights: Floats) -> tuple[Indices, Floats]:
    """The distinct rows with weight, by class and place, and the weight of each.

    So neither the order of the rows, nor a weight of 2 in place of a repeated row, changes a bit of the fit.
    """
    rows = np.flatnonzero(weights)
    rows = rows[np.argsort(x[rows, 0])]
    if (np.diff(x[rows, 0]) == 0).any():  # sorting by every column is far slower
        rows = np.sort(rows)
        rows = rows[np.lexsort(x[rows].T[::-1])]
    rows = rows[np.argsort(labels[rows], kind="stable")]
    is_new = (np.diff(labels[rows]) != 0) | (np.diff(x[rows], axis=0) != 0).any(axis=1)
    starts = np.flatnonzero(np.concatenate([[True], is_new]))
    return rows[starts], np.add.reduceat(weights[rows], starts)


class SVC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A support vector classifier that solves the same problem as `sklearn.svm.SVC`, and is fastest in d <= 5.

    Args:
        C, kernel, degree, gamma, coef0, class_weight, decision_function_shape: as in scikit-learn. The kernels are
            "rbf", "linear", "poly" and "sigmoid". For gamma="scale", the variance is weighted by `sample_weight`.
        gap: stop once (primal - dual) / primal is at most this.
        max_iter: the most Newton steps or passes over the sample; -1 leaves it to the solver.

    Attributes:
        classes_, support_, support_vectors_, n_support_, dual_coef_, intercept_, n_iter_: as in scikit-learn.
        gamma_: the kernel's gamma, as a number.
        gap_: the gap that was reached, for each pair of classes.

    >>> SVC(C=1, gamma=10).fit([[0.1], [0.2], [0.8], [0.9]], ["a", "a", "b", "b"]).predict([[0.3], [0.7]]).tolist()
    ['a', 'b']
    """

    def __init__(
        self, *, C: float = 1.0, kernel: str = "rbf", degree: int = 3, gamma: float | str = "scale", coef0: float = 0.0,
        class_weight: dict[Any, float] | str | None = None, gap: float = 1e-6, max_iter: int = -1,
        decision_function_shape: str = "ovr",
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.class_weight = class_weight
        self.gap = gap
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> "SVC":
        """Fits one machine for each pair of classes. A row's cost is C times its weight and its class's."""
        model = self._model()
        x, targets = self._validated(X, y=y)
        x = self._dense(x)
        check_classification_targets(targets)
        classes, labels = np.unique(targets, return_inverse=True)
        class_weights = compute_class_weight(self.class_weight, classes=classes, y=targets)
        weights = _sample_weights(sample_weight, len(x))
        rows, weights = _merge_rows(x, labels, weights)
        x, labels = x[rows], labels[rows]
        costs = _positive("C", self.C) * weights * class_weights[labels]
        if len(np.unique(labels[costs > 0])) < 2:
            raise ValueError("y must have at least 2 classes with a positive weight, got 1 class or none")
        self.classes_, self.class_weight_, self.gamma_ = classes, class_weights, self._gamma(x, weights)

        # LIBSVM's layout: a row's coefficients against each of the other classes, in their order.
        coefficients = np.zeros((len(classes) - 1, len(x)))
        self._machines, fits = [], []
        for first, second in itertools.combinations(range(len(classes)), 2):
            pair = np.flatnonzero(((labels == first) | (labels == second)) & (costs != 0))
            is_second = labels[pair] == second
            machine, signed, fit = self._fit_pair(x[pair], is_second, costs[pair], model)
            coefficients[np.where(is_second, first, second - 1), pair] = signed
            self._machines.append(machine)
            fits.append(fit)
        support = np.flatnonzero(coefficients.any(axis=0))
        support = support[np.lexsort((rows[support], labels[support]))]
        self.support_, self.support_vectors_ = rows[support], x[support]
        self.n_support_ = np.bincount(labels[support], minlength=len(classes))
        self.dual_coef_ = self._sign() * coefficients[:, support]
        self.intercept_ = self._sign() * np.array([machine.offset for machine in self._machines])
        self.gap_ = np.array([fit["gap"] for fit in fits])
        self.n_iter_ = np.array([fit["iterations"] for fit in fits])
        self.length_scale_ = self.gamma_ ** -0.5 if self.kernel == "rbf" else None
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """With two classes, f(x), which is positive for the second. With more, as `decision_function_shape` says."""
        values = self._pair_values(X)
        if len(self.classes_) == 2:
            return values[:, 0]
        if self.decision_function_shape == "ovo":
            return -values
        sums = values @ self._pair_signs()
        scores: Floats = self._votes(values) + sums / (3 * (np.abs(sums) + 1))  # breaks ties, and moves no vote
        return scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class that wins the most pairs; of several, the first."""
        votes = self._votes(self._pair_values(X))
        predictions: NDArray[Any] = self.classes_[votes.argmax(axis=1)]
        return predictions

    def _fit_pair(
        self, x: Floats, is_second: NDArray[np.bool_], costs: Floats, model: dict[str, Value],
    ) -> tuple[_Machine, Floats, dict[str, Any]]:
        y = np.where(is_second, 1, -1).astype(np.int8)
        if is_second.all() or not is_second.any():  # a class without weight never wins
            constant = _Machine(x[:0], costs[:0], float(np.sign(y.sum())), model, self.gamma_, 0)
            return constant, np.zeros(len(x)), {"gap": 0.0, "iterations": 0}
        iterations = 0 if self.max_iter == -1 else _positive("max_iter", self.max_iter)
        fit = _core.fit_svm(x, x.shape[1], y, costs, model, self.gamma_, _positive("gap", self.gap), iterations)
        if not fit["finished"]:
            warnings.warn(f"The fit did not converge: {fit['status']}, at a gap of {fit['gap']:.2g}.",
                          ConvergenceWarning, stacklevel=3)
        signed = np.frombuffer(fit["coefficients"]) * y
        machine = _Machine(x[signed != 0], signed[signed != 0], fit["offset"], model, self.gamma_, fit["taps"])
        if fit["polynomial_values"]:
            some = slice(None, None, 1 + len(x) // 100)
            if not np.allclose(machine(x[some].copy()), np.frombuffer(fit["polynomial_values"])[some],
                               rtol=_LARGEST_DRIFT, atol=_LARGEST_DRIFT):
                warnings.warn("Rounding spoils the predictions at this scale; scale the features or lower C.",
                              ConvergenceWarning, stacklevel=3)
        return machine, signed, fit

    def _model(self) -> dict[str, Value]:
        if not isinstance(self.kernel, str) or self.kernel not in _KERNELS:
            raise ValueError(f"kernel must be one of {', '.join(_KERNELS)}, got {self.kernel!r}")
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError(f"decision_function_shape must be ovr or ovo, got {self.decision_function_shape!r}")
        return to_values({"kernel": _KERNELS[self.kernel], "offset": True,
                          "degree": self.degree if self.kernel == "poly" else None,
                          "coef0": self.coef0 if self.kernel in ("poly", "sigmoid") else None})

    def _gamma(self, x: Floats, weights: Floats) -> float:
        if not isinstance(self.gamma, str):
            return _positive("gamma", self.gamma)
        if self.gamma not in ("scale", "auto"):
            raise ValueError(f"gamma must be scale, auto or a number > 0, got {self.gamma!r}")
        if self.gamma == "auto":
            return 1 / float(x.shape[1])
        mean = np.average(x.mean(axis=1), weights=weights)
        variance = float(np.average(np.square(x - mean).mean(axis=1), weights=weights))
        return 1 / (float(x.shape[1]) * variance) if np.ptp(x) > 0 and variance > 0 else 1.0

    def _pair_values(self, X: ArrayLike) -> Floats:
        validation.check_is_fitted(self, "intercept_")
        x = self._dense(self._validated(X, reset=False))
        values = np.column_stack([machine(x) for machine in self._machines])
        if not np.isfinite(values).all():
            row, pair = np.argwhere(~np.isfinite(values))[0]
            raise ValueError(f"X[{row}] must be small enough for f to be finite, got f = {values[row, pair]}")
        return values

    def _pair_signs(self) -> Floats:
        """A row for each pair, with -1 at its first class and +1 at its second."""
        classes = np.eye(len(self.classes_))
        return np.array([second - first for first, second in itertools.combinations(classes, 2)])

    def _votes(self, values: Floats) -> Floats:
        votes: Floats = (np.where(values >= 0, 1.0, -1.0) @ self._pair_signs() + len(self.classes_) - 1) / 2
        return votes

    def _sign(self) -> int:
        """With more than two classes, scikit-learn's machines are positive for the first of a pair."""
        return 1 if len(self.classes_) == 2 else -1

    def _validated(self, X: ArrayLike, **more: Any) -> Any:
        options = {"dtype": np.float64, "order": "C", "accept_sparse": "csr", **more}
        if hasattr(validation, "validate_data"):  # from scikit-learn 1.6
            return validation.validate_data(self, X, **options)
        return self._validate_data(X, **options)

    @staticmethod
    def _dense(x: Any) -> Floats:
        return to_floats("X", x.toarray() if hasattr(x, "toarray") else x)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
