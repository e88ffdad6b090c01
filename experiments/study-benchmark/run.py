#!/usr/bin/env python3
"""Times whole studies: run.py [PART...], on an idle machine, after scripts/run has built the program."""

import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("SVMRATES", str(ROOT / "build" / "svmrates"))
Config = dict[str, Any]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def measure(*arguments: object) -> Cost:
    start = time.monotonic()
    process = subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"svmrates {arguments} failed")
    return Cost(time.monotonic() - start, usage.ru_maxrss / 1000)


class Study:
    """A config with a folder of its own."""

    def __init__(self, scratch: Path, config: Config) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        (self.folder / "study.json").write_text(json.dumps(config))

    def run(self, *options: object) -> Cost:
        return measure("run", self.folder / "study.json", "--out", self.folder, "--no-figures", *options)

    def total(self, kind: str, field: str) -> float:
        records = map(json.loads, (self.folder / "store.jsonl").read_text().splitlines())
        return float(sum(record[field] for record in records if record["kind"] == kind))

    def half_width(self) -> float:
        with open(self.folder / "rates.csv", newline="") as file:
            return max(float(row["monte_carlo_half_width"]) for row in csv.DictReader(file))


def quick(scratch: Path) -> None:
    config = ROOT / "configs" / "quick.json"
    times = [measure("run", config, "--out", scratch / str(turn), "--threads", 2).seconds for turn in range(3)]
    print(f"configs/quick.json, with figures, two threads: {statistics.median(times):.1f} s (target 10)")


def threads(scratch: Path) -> None:
    config = {"distribution": {"family": "multiscale", "alpha": [1, 2], "kappa": 1}, "sizes": {"to": 2**18}}
    ratios = []
    for _ in range(3):
        serial = Study(scratch, config)
        one = serial.run("--threads", 1).seconds
        ratios.append(one / Study(scratch, config).run("--threads", 2).seconds)
    each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
    print(f"a study to n = 2^18, two threads against one: {statistics.median(ratios):.2f} x of {each} (target 1.85)")
    around = serial.total("fit", "seconds") - serial.total("fit", "train_seconds") + serial.total("probe", "seconds")
    print(f"sampling, risk and calibration: {around / one:.0%} of it (target 30%)")


def precision(scratch: Path) -> None:
    # Each half-width is near that of the equal replicates. One fit's noise falls with n on multiscale, and not on flat.
    for family, half_width in (("multiscale", 0.004), ("flat", 0.06)):
        config = {"distribution": {"family": family, "alpha": 2, "kappa": 1}, "sizes": {"from": 256, "to": 2**16}}
        adaptive = Study(scratch, config | {"replicates": {"half_width": half_width}})
        equal = Study(scratch, config | {"replicates": 64})
        adaptive.run()
        equal.run()
        # Time times the squared half-width does not depend on how many equal replicates are run.
        costs = [study.total("fit", "seconds") * study.half_width() ** 2 for study in (adaptive, equal)]
        print(
            f"{family}: the same half-width costs {costs[1] / costs[0]:.1f} x as much with equal replicates (target 2)"
        )


def many(scratch: Path) -> None:
    for fits in (10**5, 10**6):
        config = {
            "distribution": {"family": "flat", "alpha": 2, "kappa": 1},
            "learner": {"loss": "least-squares"},
            "schedule": {"lambda_constant": 0.1, "lambda_exponent": 0, "gamma_constant": 4, "gamma_exponent": 0},
            "sizes": [2, 4, 8, 16],
            "replicates": fits // 4,
        }
        study = Study(scratch, config)
        costs = {"run": study.run(), "resume": study.run(), "report": measure("report", study.folder, "--no-figures")}
        print(f"{fits} tiny fits:", ", ".join(f"{k} {c.seconds:.1f} s, {c.megabytes:.0f} MB" for k, c in costs.items()))


def trillion(scratch: Path) -> None:
    config = {
        "distribution": {"family": "hypercube", "alpha": 2, "kappa": 1},
        "sizes": {"from": 2**8, "to": 2**40, "factor": 4},
    }
    study = Study(scratch, config)
    seconds = study.run("--threads", 2).seconds
    print(f"hypercube to 2^40: {seconds:.0f} s for a half-width of {study.half_width():.4f} (target 60, 0.005)")


def forecast(scratch: Path) -> None:
    slow_audit = {"distribution": {"family": "sphere", "dimension": 4}, "schedule": {"pilot_replicates": 2}}
    configs: dict[str, Config] = {
        "points": {"distribution": {"family": "multiscale", "alpha": [1, 2], "kappa": 1}},
        "tuning": {"distribution": {"family": "flat"}, "schedule": {"tuning": "validation"}, "sizes": {"to": 4096}},
        "slow audits": slow_audit | {"sizes": [256, 512, 4096], "replicates": 2},
        "searches": {"distribution": {"family": "hypercube", "alpha": 2}, "sizes": {"to": 2**28, "factor": 16}},
    }
    for name, config in configs.items():
        study = Study(scratch, config)
        words = [PROGRAM, "run", str(study.folder / "study.json"), "--dry-run", "--threads", "1", "--format", "json"]
        predicted = json.loads(subprocess.check_output(words))["seconds"]
        print(
            f"{name}: --dry-run says {predicted / study.run('--threads', 1).seconds:.2f} x the time (target 1/3 to 3)"
        )


PARTS: dict[str, Callable[[Path], None]] = {
    part.__name__: part for part in (quick, threads, precision, many, trillion, forecast)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        if name not in PARTS:
            sys.exit(f"a part must be one of {', '.join(PARTS)}, got {name}")
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(folder))
