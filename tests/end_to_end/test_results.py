"""The committed results must be what today's configs and program give. If not, run experiments/run-all."""
import hashlib
import json
from itertools import groupby

import pytest
from conftest import ROOT

RESULTS = ROOT / "results"
# One case of each study, so that together they cover calibration, tuning, a smooth loss, the offset, a formula,
# counts and the search for the worst case.
CASES = {
    "exponents": 0,
    "schedules": 1,
    "first-branch": 1,
    "adaptation": 4,
    "smoothness": 1,
    "limits": 2,
    "cabannes-vigogna": 1,
    "worst-case": 0,
    "minimax-balance": 0,
    "holder": 4,
    "range": 0,
}
NUMBERS = ["n", "lambda", "gamma", "excess_zero_one", "excess_surrogate"]


def numbers(fits):
    """A learner with no lambda or gamma leaves those fields empty."""
    return [float(fit[column]) if fit[column] else None for fit in fits for column in NUMBERS]


def first_cell(config, case):
    cell = {key: config[key] for key in ("seed", "risk", "sampling", "search_replicates") if key in config}
    for section in ("distribution", "learner", "schedule"):
        keys = config.get(section, {}) | case.get(section, {})
        cell[section] = {key: value[0] if isinstance(value, list) else value for key, value in keys.items()}
    sizes = config.get("sizes", {}) | case.get("sizes", {})
    return cell | {"sizes": [sizes["from"] * sizes.get("factor", 2) ** step for step in range(3)], "replicates": 2}


def test_every_study_is_published_and_checked():
    assert {path.stem for path in (ROOT / "configs" / "atlas").iterdir()} == set(CASES)
    assert {path.name for path in RESULTS.iterdir() if path.is_dir()} == set(CASES)
    assert sum(path.stat().st_size for path in RESULTS.rglob("*")) < 5e6


@pytest.mark.parametrize("question", CASES)
def test_committed_fits_are_fresh(work, question):
    text = (ROOT / "configs" / "atlas" / f"{question}.json").read_bytes()
    assert (RESULTS / question / "config.sha256").read_text().split()[0] == hashlib.sha256(text).hexdigest()
    assert {row["missing"] for row in work.rows(RESULTS / question)} == {"0"}

    config = json.loads(text)
    work.run(work.config(**first_cell(config, config["cases"][CASES[question]])), "a")
    fresh = numbers(next(of_size) for _, of_size in groupby(work.rows("a", "fits.csv"), lambda fit: fit["n"]))
    committed = work.rows(RESULTS / question, "first-fits.csv")
    cells = [numbers(committed[start:start + 3]) for start in range(0, len(committed), 3)]
    # Another vector path may move a risk by the audit's 1%, and its integration by 1% more.
    assert pytest.approx(fresh, rel=0.02) in cells
