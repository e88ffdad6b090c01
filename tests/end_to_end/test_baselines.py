"""The built-in baselines against scikit-learn, and the examples' protocol."""

import io
import subprocess
import sys
from collections.abc import Callable

import numpy as np
import pytest
from conftest import ROOT, Workspace
from numpy.typing import NDArray
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KNeighborsRegressor, RadiusNeighborsRegressor

Array = NDArray[np.float64]
Reference = Callable[[Array, Array, Array], Array]
K, WIDTH = 15, 0.11


def knn(x: Array, y: Array, at: Array) -> Array:
    return np.asarray(KNeighborsRegressor(K).fit(x, y).predict(at))


def histogram(x: Array, y: Array, at: Array) -> Array:
    cubes, cube_of_point = np.unique(np.floor(at / WIDTH), axis=0, return_inverse=True)
    means = RadiusNeighborsRegressor(radius=0.5).fit(np.floor(x / WIDTH), y).predict(cubes)
    return np.asarray(np.nan_to_num(means)[cube_of_point.ravel()])


def kernel_average(x: Array, y: Array, at: Array) -> Array:
    kernel = rbf_kernel(at, x, gamma=WIDTH**-2)
    return np.asarray(kernel @ y / kernel.sum(axis=1))


@pytest.mark.filterwarnings("ignore:One or more samples have no neighbors")
@pytest.mark.parametrize(
    "method, name, value, reference",
    [
        ("knn", "k", K, knn),
        ("histogram", "width", WIDTH, histogram),
        ("kernel-average", "width", WIDTH, kernel_average),
    ],
)
def test_risk_is_that_of_scikit_learn_on_the_same_sample(
    work: Workspace, method: str, name: str, value: float, reference: Reference
) -> None:
    config = work.config(
        distribution={"family": "flat", "dimension": 2, "alpha": 1, "kappa": 1},
        learner={"method": method},
        schedule={f"{name}_exponent": 0, f"{name}_constant": value},
        sizes=[50, 100, 200],
        replicates=2,
    )
    work.run(config, "out")
    fit = next(row for row in work.rows("out", "fits.csv") if (row["n"], row["replicate"]) == ("200", "0"))
    sample = np.loadtxt(io.StringIO(work.call("sample", config, "--n", 200).stdout), delimiter=",", skiprows=1)

    # Here x is uniform and 2 eta - 1 = 2 x1 - 1. The midpoint rule's cells have their faces on the histogram's.
    axis = (np.arange(300) + 0.5) / 300
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    margin = 2 * grid[:, 0] - 1
    wrong = (reference(sample[:, :2], sample[:, 2], grid) >= 0) != (margin > 0)
    assert float(fit["excess_zero_one"]) == pytest.approx(np.mean(np.abs(margin) * wrong), rel=0.02)


@pytest.mark.parametrize(
    "arguments, header, value, expected",
    [("", "", "seed", "7.0"), (", k, lambda_", " k=2 lambda=0.25", "[0, 0, 3][k] + lambda_", "3.25")],
)
def test_protocol_passes_on_only_the_hyperparameters_given(
    arguments: str, header: str, value: str, expected: str
) -> None:
    script = (
        "from protocol import Model, serve\n"
        f"serve(lambda x, y, seed{arguments}: Model(lambda points: 0 * points[:, 0] + {value}))"
    )
    requests = f"train 1 1 7{header}\n0.5 1\npredict 1\n0.5\n"
    reply = subprocess.check_output(
        [sys.executable, "-B", "-c", script], input=requests, text=True, cwd=ROOT / "examples" / "learners"
    )
    assert reply.split() == ["done", expected, "done"]
