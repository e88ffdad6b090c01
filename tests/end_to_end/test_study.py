import json
import math
import os
import pty
import statistics
import subprocess

import pytest
from conftest import PROGRAM, TINY

CELL = "family,dimension,alpha,kappa,loss,schedule,"
COLUMNS = {
    "fits.csv": CELL
    + "n,replicate,lambda,gamma,excess_zero_one,excess_surrogate,excess_clipped,risk_error,gap,status,seconds",
    "points.csv": CELL + "risk,n,replicates,mean,standard_error,local_slope",
    "rates.csv": CELL + "risk,theory,beta,low,high,verdict,theorem,family_beta,minimax,log_allowance,beta_upper_half,"
    "n_min,n_max,fits,failed",
}


def test_tables_have_their_columns_and_follow_from_the_fits(work):
    work.run(work.config(), "a")
    for table, columns in COLUMNS.items():
        assert (work.path / "a" / table).read_text().startswith(columns + ",")
    fits = work.rows("a", "fits.csv")
    assert [(int(f["n"]), int(f["replicate"])) for f in fits] == [(n, r) for n in TINY["sizes"] for r in range(4)]
    assert max(float(fit["risk_error"]) for fit in fits) <= 0.01
    for row, column in zip(work.rows("a"), ("excess_zero_one", "excess_surrogate"), strict=True):
        means = [statistics.mean(float(f[column]) for f in fits if int(f["n"]) == n) for n in TINY["sizes"]]
        line = statistics.linear_regression([math.log(n) for n in TINY["sizes"]], [math.log(m) for m in means])
        assert float(row["beta"]) == pytest.approx(-line.slope)
        assert float(row["theory"]) == 0.5


def test_fits_follow_the_schedule(work):
    work.run(work.config(schedule={"lambda_constant": 0.5, "gamma_constant": 3}), "a")
    for fit in work.rows("a", "fits.csv"):
        assert float(fit["lambda"]) == pytest.approx(0.5 * int(fit["n"]) ** -0.75)
        assert float(fit["gamma"]) == pytest.approx(3 * int(fit["n"]) ** 0.5)
    assert not work.records("a", "probe")


def test_calibration_is_a_local_minimum_at_the_smallest_size(work):
    work.run(work.config(schedule={"pilot_replicates": 8}), "a")
    (best,) = work.records("a", "calibration")
    near = [
        probe["risk"]
        for probe in work.records("a", "probe")
        if probe["replicates"] == 8 and all(0.49 < probe[key] / best[key] < 2.01 for key in ("lambda", "gamma"))
    ]
    assert len(near) == 9 and min(near) >= 0.999 * best["risk"]
    assert float(work.rows("a", "fits.csv")[0]["gamma"]) == pytest.approx(best["gamma"])


def test_threads_and_other_cells_change_no_number(work):
    config = work.config(distribution={"family": ["flat", "multiscale"], "alpha": 2, "kappa": 1})
    work.run(config, "one", "--threads", 1)
    work.run(config, "two", "--threads", 2)
    assert work.numbers("one") == work.numbers("two")
    work.run(work.config(distribution={"family": "multiscale", "alpha": 2, "kappa": 1}), "alone")
    assert [row["beta"] for row in work.rows("alone")] == [row["beta"] for row in work.rows("one")[2:]]


def test_the_resolved_config_reproduces_the_study(work):
    work.run(
        work.config(
            learner={"loss": ["hinge", "r-norm"], "r": 3},
            schedule={"lambda_exponent": 0.7, "gamma_exponent": 0.3, "pilot_replicates": 2},
        ),
        "a",
    )
    work.run("a/resolved-config.json", "b")
    assert work.numbers("a") == work.numbers("b")


def test_a_fit_that_does_not_converge_is_counted(work):
    config = work.config(
        learner={"max_iterations": 1, "gap": 1e-12}, schedule={"lambda_constant": 1e-3, "gamma_constant": 9}
    )
    done = work.run(config, "a", status=1)
    failed = [fit for fit in work.rows("a", "fits.csv") if fit["status"] == "iteration-limit"]
    assert failed and int(work.rows("a")[0]["failed"]) == len(failed)
    assert "failed" in done.stdout.splitlines()[0]


def test_a_theorem_that_does_not_apply_gives_a_row_that_says_why(work):
    config = work.config(
        distribution={"family": "flat", "alpha": 1, "kappa": [1, "inf"]},
        schedule={"theorem": "jankova-7", "pilot_replicates": 2},
    )
    work.run(config, "a")
    rows = work.rows("a")
    assert [row["verdict"] == "n/a" for row in rows] == [True, True, False, False]
    assert "kappa" in rows[0]["note"] and rows[0]["fits"] == "0"


def test_compare_sets_the_slope_beside_each_theorem(work):
    own = {"name": "mine", "beta": "alpha/(alpha+d)", "risk": "clipped-surrogate"}
    work.run(work.config(compare=["steinwart-scovel", own]), "a")
    found = [(row["theorem"], row["risk"], row["theory"] and float(row["theory"])) for row in work.rows("a")]
    assert found[:2] == [("steinwart-scovel", "zero-one", pytest.approx(8 / 19)), ("steinwart-scovel", "surrogate", "")]
    assert found[3] == ("mine", "surrogate", pytest.approx(2 / 3))
    assert "surrogate-clipped" in {point["risk"] for point in work.rows("a", "points.csv")}


def test_an_overridden_schedule_is_marked_and_paired(work):
    done = work.run(work.config(cases=[{}, {"schedule": {"gamma_exponent": 0}}]), "a")
    assert "overridden" in done.stdout
    for table in ("fits.csv", "points.csv", "rates.csv", "rates.md"):
        assert "overridden" in (work.path / "a" / table).read_text()
    rates = work.rows("a")
    assert float(work.rows("a", "pairs.csv")[0]["difference"]) == pytest.approx(
        float(rates[2]["beta"]) - float(rates[0]["beta"])
    )
    assert len(work.records("a", "calibration")) == 1


def test_the_median_can_be_followed(work):
    work.run(work.config(summary="median", replicates=31), "a")
    values = sorted(float(fit["excess_surrogate"]) for fit in work.rows("a", "fits.csv") if fit["n"] == "32")
    point = next(point for point in work.rows("a", "points.csv") if point["risk"] == "surrogate")
    assert values[12] <= float(point["mean"]) <= values[18] and point["summary"] == "median"


def test_decomposition_adds_up(work):
    work.run(work.config(decompose=True), "a")
    at_64 = {point["risk"]: float(point["mean"]) for point in work.rows("a", "points.csv") if point["n"] == "64"}
    assert at_64["approximation"] + at_64["estimation"] == pytest.approx(at_64["surrogate"])
    assert at_64["regularised-estimation"] > 0


def test_separated_classes_vanish(work):
    work.run(
        work.config(distribution={"family": "separated", "amplitude": 1}, sizes=[256, 512, 1024], replicates=128), "a"
    )
    assert work.rows("a")[0]["verdict"] == "vanishes"


def test_progress_is_a_bar_only_on_a_terminal(work):
    assert "\x1b" not in work.run(work.config(), "log").stderr
    config = work.config(replicates=20000)
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [PROGRAM, "run", config, "--no-figures"], cwd=work.path, stdout=subprocess.DEVNULL, stderr=theirs
    ) as process:
        os.close(theirs)
        seen = b""
        while b" left" not in seen:
            seen += os.read(ours, 4096)
        process.kill()
    assert b"\r[" in seen


def test_json_format_is_one_document(work):
    document = json.loads(work.run(work.config(), "a", "--format", "json").stdout)
    assert [rate["beta"] for rate in document["rates"]] == [float(row["beta"]) for row in work.rows("a")]
