import subprocess
import sys

import matplotlib
import pytest

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the package's own copy of the program."""
    def run(*arguments):
        return subprocess.run([sys.executable, "-m", "svmrates", *map(str, arguments)], capture_output=True, text=True)
    return run


@pytest.fixture
def config():
    """eta(x) = x, with x uniform on [0, 1]."""
    return {"distribution": {"family": "flat", "dimension": 1, "alpha": 2, "kappa": 1},
            "sizes": [64, 256, 1024], "replicates": 4}
