import pickle
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from sklearn import svm
from sklearn.datasets import load_iris, load_svmlight_file, make_blobs
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import svmrates
from svmrates import _core

HEART = load_svmlight_file(str(Path(__file__).parents[1] / "data" / "heart_scale"))


def assert_agree(x, y, sample_weight=None, **parameters):
    ours = svmrates.SVC(gap=1e-10, **parameters).fit(x, y, sample_weight)
    theirs = svm.SVC(tol=1e-8, **parameters).fit(x, y, sample_weight)
    np.testing.assert_allclose(ours.decision_function(x), theirs.decision_function(x), atol=1e-3)
    np.testing.assert_array_equal(ours.predict(x), theirs.predict(x))
    return ours, theirs


def test_scikit_learns_estimator_checks():
    check_estimator(svmrates.SVC())


@pytest.mark.parametrize("parameters", [
    {}, {"gamma": "auto", "C": 10}, {"gamma": 0.5, "class_weight": "balanced"}, {"kernel": "linear"},
    {"kernel": "poly", "degree": 2, "coef0": 1}, {"kernel": "poly"},
])
def test_agrees_with_scikit_learn_on_heart_scale(parameters):
    assert_agree(HEART[0].toarray(), HEART[1], **parameters)


@pytest.mark.parametrize("shape", ["ovo", "ovr"])
def test_agrees_with_four_classes_and_weights(shape):
    x, y = make_blobs(200, centers=4, cluster_std=4, random_state=1)
    weights = np.random.default_rng(1).uniform(0.5, 3, 200)
    ours, theirs = assert_agree(x, np.array(list("dcba"))[y], weights, gamma=0.3, class_weight={"a": 3},
                                decision_function_shape=shape)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-3)
    coefficients = np.zeros((2, 3, 200))
    coefficients[0][:, ours.support_], coefficients[1][:, theirs.support_] = ours.dual_coef_, theirs.dual_coef_
    np.testing.assert_allclose(*coefficients, atol=0.02)


@pytest.mark.parametrize("dimension", [1, 2])
def test_the_grid_agrees_and_pickles_to_the_bit(dimension):
    x, y = svmrates.distribution("flat", dimension=dimension, alpha=1, kappa=1).sample(3000)
    ours = svmrates.SVC(gamma=10, gap=1e-8).fit(x, y)
    assert ours._machines[0].taps > 0
    near_and_far = np.concatenate([x, x + 1, x * 1e200])
    values = ours.decision_function(near_and_far)
    theirs = svm.SVC(gamma=10, tol=1e-6).fit(x, y)
    np.testing.assert_allclose(values[:6000], theirs.decision_function(near_and_far[:6000]), atol=5e-3)
    np.testing.assert_array_equal(values[6000:], ours.intercept_[0])
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(ours)).decision_function(near_and_far), values)


def test_in_a_pipeline_and_a_grid_search():
    x, y = load_iris(return_X_y=True)
    ours, theirs = (GridSearchCV(make_pipeline(StandardScaler(), kind()), {"svc__gamma": [100, 0.1]}, cv=3).fit(x, y)
                    for kind in (svmrates.SVC, svm.SVC))
    assert ours.best_params_ == theirs.best_params_ and ours.best_score_ == theirs.best_score_


def test_a_fit_releases_the_gil():
    x, y = svmrates.distribution("flat", dimension=2, alpha=1, kappa=1).sample(2000)
    arguments = (x, 2, y.astype(np.int8), np.ones(len(y)), {}, 10, 1e-6, 0)
    may_run, has_run = threading.Event(), threading.Event()
    threading.Thread(target=lambda: may_run.wait() and has_run.set()).start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # the other thread now runs only if this one lets go
    try:
        may_run.set()
        assert any(_core.fit_svm(*arguments) and has_run.is_set() for _ in range(500))
    finally:
        sys.setswitchinterval(interval)


def test_a_value_that_overflows_predicts_nothing():
    with pytest.raises(ValueError, match=r"X\[1\] must be small enough"):
        svmrates.SVC(kernel="poly").fit([[-1], [1]], [0, 1]).predict([[0], [1e200]])


def test_an_unfinished_fit_warns():
    with pytest.warns(ConvergenceWarning, match="iteration-limit"):
        svmrates.SVC(max_iter=1, C=100).fit(*HEART)


@pytest.mark.parametrize("parameters", [
    {"C": 0}, {"C": "1"}, {"gamma": np.nan}, {"gamma": "wide"}, {"gap": 2}, {"kernel": "precomputed"}, {"max_iter": -5},
    {"kernel": "poly", "degree": 0.5}, {"class_weight": {1: -1}}, {"C": 1e308, "class_weight": {1: 1e308}},
])
def test_bad_parameters_are_value_errors(parameters):
    with pytest.raises(ValueError), np.errstate(over="ignore"):
        svmrates.SVC(**parameters).fit(*HEART)
