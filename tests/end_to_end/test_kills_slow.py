import random
import signal
import time

import pytest


def stored_bytes(work, out):
    return work.store(out).stat().st_size if work.store(out).exists() else 0


def wait_for_bytes(work, out, process, size):
    while process.poll() is None and stored_bytes(work, out) < size:
        time.sleep(0.001)


def test_sixty_kills_change_no_number_and_lose_no_fit(work):
    replicates = {"half_width": 0.001, "max": 150}
    config = work.config(sizes=[256, 512, 1024], replicates=replicates, schedule={"pilot_replicates": 16})
    work.run(config, "calm")
    whole = stored_bytes(work, "calm")
    moments = random.Random(1)
    kills = 0
    for out in map(str, range(40)):
        kept = b""
        # Moments are drawn along the store, so that they fall inside the run on a machine of any speed.
        for size in sorted(moments.uniform(0, 1) ** 2 * whole for _ in range(30)):
            process = work.start(config, out)
            wait_for_bytes(work, out, process, size)
            time.sleep(moments.uniform(0, 0.01))
            process.kill()
            process.communicate()
            kills += process.returncode == -signal.SIGKILL
            now = work.store(out).read_bytes() if work.store(out).exists() else b""
            assert now.startswith(kept)
            kept = now[: now.rfind(b"\n") + 1]
        work.run(config, out)
        assert work.numbers(out) == work.numbers("calm")
        assert len(work.records(out, "fit")) == len(work.records("calm", "fit"))
        if kills >= 60:
            return
    pytest.fail(f"only {kills} kills came in time")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_long_fit_and_says_how_to_resume(work, stop):
    work.run(work.config(), "a")
    before = stored_bytes(work, "a")
    process = work.start(work.config(sizes=[32, 64, 128, 2**22], replicates=1000), "a")
    assert "missing" in process.stderr.readline() and stored_bytes(work, "a") > before
    process.send_signal(stop)
    assert "svmrates run study.json --out a" in process.communicate(timeout=60)[1]
    assert process.returncode == 128 + stop
    assert "UNFINISHED" in (work.path / "a" / "rates.md").read_text()
    assert int(work.rows("a")[0]["missing"]) > 0
