"""A rate check for your own project's tests. rate-check.yml runs it on GitHub Actions."""

from pathlib import Path

from sklearn.linear_model import LogisticRegression

import svmrates


def test_excess_risk_falls_at_the_promised_rate(tmp_path: Path) -> None:
    # A parametric learner misses the threshold by about n^(-1/2), and here the excess risk is the square of that.
    config = {
        "distribution": {"family": "flat", "dimension": 1, "alpha": 2, "kappa": 1},
        "sizes": {"from": 64, "to": 4096, "factor": 4},
        "replicates": 100,
        "expect": {"beta": 1, "tolerance": 0.25},
    }
    svmrates.study(config, learner=LogisticRegression(), out=tmp_path / "rates", figures=False).check()
