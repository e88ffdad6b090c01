"""Ctrl-C, sent to the whole process group as a terminal and Jupyter send it."""

import contextlib
import fcntl
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import svmrates

PATIENCE_SECONDS = 60  # the fits that are interrupted would take far longer

SCRIPT = """
import json, os, signal, svmrates

def stuck(x, y):
    if len(os.listdir("calls")) == 5:
        signal.signal(signal.SIGINT, signal.SIG_IGN) if {deaf} else None
        open("busy", "w").write(str(os.getpid()))
        signal.pause()
    open(f"calls/{{len(os.listdir('calls'))}}", "w").close()
    return lambda points: points[:, 0] - 0.6

signal.signal(signal.SIGINT, signal.default_int_handler)
config = json.load(open("c.json"))
try:
    svmrates.study(config, out="out", figures=False, {options})
except KeyboardInterrupt:
    stopped = svmrates.load("out")
    again = svmrates.study({{**config, "sizes": [16, 32, 64]}}, out="out", figures=False)
    print(json.dumps([len(stopped.fits), stopped.failed, again.missing]))
"""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextlib.contextmanager
def running(config, options, deaf=False):
    Path("calls").mkdir()
    Path("c.json").write_text(json.dumps(config))
    with subprocess.Popen([sys.executable, "-c", SCRIPT.format(options=options, deaf=deaf)], stdout=subprocess.PIPE,
                          start_new_session=True) as process:
        try:
            yield process
        finally:
            process.kill()


def interrupt(process):
    """The fits kept, the failures stored, and the fits that a rerun in the same folder then lacks."""
    os.killpg(process.pid, signal.SIGINT)
    return json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])


@pytest.mark.parametrize("in_process", [False, True])
def test_in_a_python_learner(config, in_process):
    with running(config, f"learner=stuck, threads=1, in_process={in_process}", deaf=not in_process) as process:
        wait_until(Path("busy").exists)
        assert interrupt(process) == [5, 0, 0]


def test_in_a_long_built_in_fit(config):
    config.update(learner={"kernel": "laplace"}, sizes=[16, 32, 400_000], replicates=2, schedule={
        "lambda_exponent": 0.5, "gamma_exponent": 0, "lambda_constant": 1, "gamma_constant": 1})

    def small_fits_are_stored():
        with contextlib.suppress(ValueError):
            return len(svmrates.load("out").fits) == 4

    with running(config, "threads=2") as process:
        wait_until(small_fits_are_stored)
        assert interrupt(process) == [4, 0, 0]


def test_nothing_outlives_a_killed_interpreter(config):
    with running(config, "learner=stuck, threads=1") as process:
        wait_until(Path("busy").exists)
        process.kill()
        process.communicate(timeout=PATIENCE_SECONDS)  # its engine and worker hold the same pipe
    with open("out/store.jsonl") as store:
        fcntl.flock(store, fcntl.LOCK_EX)
    assert svmrates.load("out").failed == 0
