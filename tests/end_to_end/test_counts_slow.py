import json

import pytest

FIXED = {"lambda_constant": 0.3, "gamma_constant": 4}
HUGE = [2**30, 2**35, 2**40]


def means(work, out):
    return [(float(row["mean"]), float(row["standard_error"])) for row in work.rows(out, "points.csv")]


@pytest.mark.parametrize(
    "learner, schedule",
    [
        ({}, FIXED),
        ({"loss": "least-squares", "offset": True}, FIXED | {"lambda_exponent": 0.7, "gamma_exponent": 0.3}),
        ({"method": "histogram", "loss": "least-squares"}, {"width_constant": 0.9}),
        ({"method": "kernel-average", "loss": "least-squares"}, {"width_constant": 0.9}),
    ],
)
def test_counts_and_points_give_the_same_means(work, learner, schedule):
    for sampling in ("points", "counts"):
        work.run(
            work.config(learner=learner, schedule=schedule, sampling=sampling, sizes=[512, 1024, 2048], replicates=200),
            sampling,
        )
    for (one, one_error), (other, other_error) in zip(means(work, "points"), means(work, "counts"), strict=True):
        assert one != other and abs(one - other) < 4 * (one_error**2 + other_error**2) ** 0.5


def test_a_trillion_points_follow_a_closed_form(work):
    histogram = {"learner": {"method": "histogram", "width": 1 / 64, "loss": "least-squares"}, "schedule": {}}
    work.run(work.config(**histogram, sampling="counts", sizes=[2**40, 2**45, 2**50]), "a")
    # Only the bias is left: 2 eta - 1 = 2x - 1 varies by (2/64)^2 / 12 over a bin.
    assert [mean for mean, _ in means(work, "a")[3:]] == pytest.approx([(2 / 64) ** 2 / 12] * 3, rel=0.01)


@pytest.mark.parametrize("tuning", ["validation", "cross-validation", "oracle"])
def test_counts_are_tuned(work, tuning):
    config = work.config(
        learner={"method": "histogram", "loss": "least-squares"},
        schedule={"tuning": tuning},
        sampling="counts",
        sizes=[2**14, 2**16, 2**18],
        replicates=2,
    )
    work.run(config, "a")
    # The best width has bias h^2/3 and variance (2/3)/(n h), which come to n^(-2/3).
    for row in work.rows("a", "points.csv")[3:]:
        assert 0.5 < float(row["mean"]) * int(row["n"]) ** (2 / 3) < 3


def test_counts_are_calibrated_resumed_and_sharded(work):
    work.run(work.config(sampling="counts", sizes=[2**10, 2**16, 2**22], replicates=2), "a")
    forecast = json.loads(work.run("study.json", "a", "--dry-run", "--format", "json").stdout)
    assert (forecast["fits_done"], forecast["seconds"]) == (6, 0)
    for shard in range(2):
        work.run("study.json", f"part{shard}", "--shard", f"{shard}/2")
    work.call("report", "part0", "part1", "--no-figures")
    assert work.numbers("part0") == work.numbers("a")


def test_a_size_that_fails_the_audit_is_no_result(work):
    loose = {"solver": "grid", "taps": 6, "gap": 0.1}
    config = work.config(learner=loose, schedule=FIXED, sampling="counts", sizes=HUGE, expect={"tolerance": 50})
    work.run(config, "a", command="check", status=1)
    assert all(row["verdict"] == "inconclusive" and "the audit failed" in row["note"] for row in work.rows("a"))


@pytest.mark.parametrize(
    "change, said",
    [
        ({"sizes": HUGE}, 'With "sampling": "counts", n may reach 2^50'),
        ({"sampling": "counts", "sizes": [2, 3, 2**51]}, "1125899906842624"),
        ({"sampling": "counts", "learner": {"method": "knn"}}, "knn needs points"),
        ({"sampling": "counts", "learner": {"kernel": "laplace"}}, "needs points"),
        ({"sampling": "counts", "distribution": {"family": "flat", "dimension": 4}}, "at most 3"),
    ],
)
def test_what_counts_cannot_serve_is_refused_before_any_work(work, change, said):
    assert said in work.run(work.config(**change), "a", status=2).stderr and not (work.path / "a").exists()
