import csv
import json
import os
import pathlib
import subprocess

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("SVMRATES", str(ROOT / "build" / "svmrates"))

# Small enough to run in a fraction of a second, with calibration and audits.
TINY = {
    "distribution": {"family": "flat", "alpha": 2, "kappa": 1},
    "schedule": {"pilot_replicates": 2},
    "sizes": [32, 64, 128],
    "replicates": 4,
}


class Workspace:
    """An empty folder in which to write configs and run the program."""

    def __init__(self, path):
        self.path = path

    def config(self, file="study.json", **changes):
        (self.path / file).write_text(json.dumps(TINY | changes))
        return file

    def call(self, *arguments, status=0, launcher=(), **options):
        words = [*launcher, PROGRAM, *map(str, arguments)]
        done = subprocess.run(words, cwd=self.path, capture_output=True, text=True, timeout=600, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def run(self, config, out, *arguments, command="run", **options):
        return self.call(command, config, "--out", out, "--no-figures", *arguments, **options)

    def start(self, config, out):
        words = [PROGRAM, "run", config, "--out", out, "--no-figures"]
        return subprocess.Popen(words, cwd=self.path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)

    def rows(self, out, table="rates.csv"):
        with open(self.path / out / table, newline="") as file:
            return list(csv.DictReader(file))

    def numbers(self, out):
        """Everything in the tables but the timings."""
        fits = [row | {"seconds": ""} for row in self.rows(out, "fits.csv")]
        assert fits
        return fits, [(self.path / out / name).read_text() for name in ("points.csv", "rates.csv", "pairs.csv")]

    def store(self, out):
        return self.path / out / "store.jsonl"

    def records(self, out, kind):
        return [
            record for record in map(json.loads, self.store(out).read_text().splitlines()) if record["kind"] == kind
        ]


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)
