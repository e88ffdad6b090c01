import os

import pytest

TWO_CELLS = {"family": ["flat", "multiscale"], "alpha": 2, "kappa": 1}
HAS_MPI = os.environ.get("SVMRATES_HAS_MPI", "ON") == "ON"
MPIRUN = ["mpirun", "--oversubscribe", "--bind-to", "none", "--mca", "btl", "self,vader", "-n", "3"]
MPIRUN += ["--allow-run-as-root"] if os.geteuid() == 0 else []


def test_shards_merge_into_the_serial_tables(work):
    config = work.config(distribution=TWO_CELLS, replicates=5)
    work.run(config, "serial", "--threads", 1)
    for index in range(3):
        assert "UNFINISHED" in work.run(config, f"s{index}", "--shard", f"{index}/3").stdout
    assert sum(len(work.records(f"s{index}", "fit")) for index in range(3)) == 30
    assert "Fits missing:" in work.call("report", "s0", "s1", "--out", "all", "--no-figures").stdout
    work.call("report", "s0", "s1", "s2", "s2", "--out", "all", "--no-figures")
    assert work.numbers("all") == work.numbers("serial")
    assert (work.path / "all" / "rates.md").read_text() == (work.path / "serial" / "rates.md").read_text()
    assert len(work.records("all", "fit")) == 30


def test_different_studies_are_not_merged(work):
    work.run(work.config(), "a")
    work.run(work.config(seed=2), "b")
    stored = work.store("a").read_bytes()
    assert "same study" in work.call("report", "a", "b", status=2).stderr
    assert work.store("a").read_bytes() == stored


@pytest.mark.parametrize("shard", ["3/3", "1", "-1/2", "a/b", "0/0"])
def test_a_bad_shard_is_refused(work, shard):
    assert "0 <= I < K" in work.run(work.config(), "a", f"--shard={shard}", status=2).stderr


def test_shards_refuse_a_precision_target(work):
    assert "half_width" in work.run(work.config(replicates={"half_width": 0.1}), "a", "--shard", "0/2", status=2).stderr


def test_a_precision_target_is_met_whatever_the_threads(work):
    config = work.config(replicates={"half_width": 0.15}, expect={"risk": "surrogate"})
    work.run(config, "one", "--threads", 1)
    work.run(config, "two", "--threads", 2)
    assert work.numbers("one") == work.numbers("two")
    row = work.rows("one")[1]
    assert float(row["monte_carlo_half_width"]) <= 0.15 and int(row["fits"]) > 24


@pytest.mark.skipif(not HAS_MPI, reason="built without MPI")
@pytest.mark.parametrize("replicates", [40, {"half_width": 0.2}])
def test_mpi_gives_the_serial_tables(work, replicates):
    config = work.config(distribution=TWO_CELLS, replicates=replicates)
    serial = work.run(config, "serial", "--threads", 1)
    assert work.run(config, "mpi", "--threads", 2, launcher=MPIRUN).stdout == serial.stdout
    assert work.numbers("mpi") == work.numbers("serial")
    assert len(work.records("mpi", "probe")) == len(work.records("serial", "probe"))


@pytest.mark.skipif(HAS_MPI, reason="built with MPI")
def test_a_build_without_mpi_says_so_under_a_launcher(work):
    assert "without MPI" in work.run(work.config(), "a", status=2, env=os.environ | {"OMPI_COMM_WORLD_SIZE": "2"}).stderr
