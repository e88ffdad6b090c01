import os
import subprocess

import pytest
from conftest import PROGRAM, ROOT, TINY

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
    launched = os.environ | {"OMPI_COMM_WORLD_SIZE": "2"}
    assert "without MPI" in work.run(work.config(), "a", status=2, env=launched).stderr


def two_ranks(work, first, second, folders=(".", "."), status=2):
    common = ["run", "--out", work.path / "a", "--no-figures", "--allow-commands"]
    launcher = [*MPIRUN[: MPIRUN.index("-n")], *MPIRUN[MPIRUN.index("-n") + 2:]]
    launcher += ["-n", "1", "--wdir", work.path / folders[0], PROGRAM, *common, *first, ":"]
    launcher += ["-n", "1", "--wdir", work.path / folders[1]]
    return work.call(*common, *second, launcher=launcher, status=status).stderr


@pytest.mark.skipif(not HAS_MPI, reason="built without MPI")
@pytest.mark.parametrize(
    "first, second, named",
    [
        (["study.json"], ["other.json"], "the config"),
        (["study.json", "--shard", "0/2"], ["study.json", "--shard", "1/2"], "--shard"),
        (["study.json"], ["study.json", "--controls"], "--controls"),
        (["study.json", "--dry-run"], ["study.json"], "--dry-run"),
    ],
)
def test_ranks_that_differ_are_refused(work, first, second, named):
    work.config()
    work.config("other.json", seed=2)
    assert f"rank 1 differs from rank 0 in {named}" in two_ranks(work, first, second)
    assert not work.store("a").exists()


@pytest.mark.skipif(not HAS_MPI, reason="built without MPI")
def test_ranks_whose_learners_differ_are_refused(work):
    for folder in "xy":
        (work.path / folder).mkdir()
        (work.path / folder / "learner.sh").write_text(f"echo {folder}")
        work.config(f"{folder}/study.json", learner={"command": ["sh", "learner.sh"]}, schedule={})
    assert "learner's files" in two_ranks(work, ["study.json"], ["study.json"], folders="xy")
    assert not work.store("a").exists()


@pytest.mark.skipif(not HAS_MPI, reason="built without MPI")
def test_ranks_may_differ_in_threads_and_in_the_name_of_the_config(work):
    two_ranks(work, [work.config(), "--threads", "1"], [work.config("copy.json"), "--threads", "2"], status=0)
    assert len(work.records("a", "fit")) == len(TINY["sizes"]) * TINY["replicates"]


def array_task(task, low, high, count, **more):
    facts = {"ID": task, "MIN": low, "MAX": high, "COUNT": count}
    variables = {f"SLURM_ARRAY_TASK_{name}": str(value) for name, value in facts.items()}
    return subprocess.run(
        ["bash", ROOT / "examples" / "slurm" / "study.sbatch", "study.json", "out"],
        env=os.environ | variables | {"SVMRATES": "echo"} | more,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("low", [0, 1, 7])
def test_a_job_array_covers_every_shard_wherever_it_starts(low):
    commands = [array_task(task, low, low + 3, 4).stdout for task in range(low, low + 4)]
    assert sorted(command.split()[-3] for command in commands) == ["0/4", "1/4", "2/4", "3/4"]
    assert array_task(low + 3, low + 3, low + 3, 1, SHARDS="4").stdout == commands[3]


def test_a_job_array_with_gaps_is_refused():
    assert array_task(0, 0, 6, 4).returncode == 2
