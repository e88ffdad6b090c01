"""A pass needs evidence."""
import subprocess
import sys

from conftest import PROGRAM

# At every n it is the Bayes rule nine times in ten, and its opposite otherwise.
COIN = """
import random, sys
for line in sys.stdin:
    words = line.split()
    rows = [sys.stdin.readline().split() for _ in range(int(words[1]))]
    if words[0] == "train":
        sign = -1 if random.Random(int(words[3])).random() < 0.1 else 1
        print("length_scale 0.1")
    else:
        print("\\n".join(str(sign if float(row[0]) >= 0.5 else -sign) for row in rows))
    print("done", flush=True)
"""


def test_a_risk_under_a_coarse_resolution_does_not_pass(work):
    config = work.config(distribution={"family": "flat", "alpha": 0.01}, sizes=[256, 512, 1024],
                         expect={"risk": "zero-one"})
    work.run(config, "a", command="check", status=1)
    row = work.rows("a")[0]
    assert row["verdict"] == "inconclusive" and "cannot be resolved" in row["note"] and not row["vanishes_from"]


def test_a_learner_that_never_learns_does_not_vanish_by_luck(work):
    (work.path / "coin.py").write_text(COIN)
    (work.path / "coin.json").write_text(f"""{{
        "seed": [1, 2, 3, 4], "distribution": {{"family": "flat"}}, "sizes": [16, 32, 64],
        "replicates": {{"first": 16, "last": 4}},
        "learner": {{"command": ["{sys.executable}", "coin.py"]}}, "expect": {{"beta": 0.5}}}}""")
    work.run("coin.json", "a", "--allow-commands", command="check", status=1)
    rows = [row for row in work.rows("a") if row["risk"] == "zero-one"]
    assert any("may be luck" in row["note"] for row in rows)
    assert all(row["verdict"] in ("inconclusive", "slower") for row in rows)


def test_one_zero_after_a_rising_error_is_not_vanishing(work):
    (work.path / "errors.csv").write_text("n,error\n100,0.01\n200,0.02\n400,0.04\n800,0.08\n1600,0.16\n3200,0\n")
    done = subprocess.run([PROGRAM, "slope", "errors.csv", "--beta", "0.5"],
                          cwd=work.path, capture_output=True, text=True)
    assert "may be luck" in done.stdout + done.stderr and "vanishes" not in done.stdout


def test_a_table_with_enough_zeros_vanishes(work):
    (work.path / "errors.csv").write_text("n,error\n" + "100,0.1\n200,0.01\n400,0\n800,0\n" * 20)
    assert "vanishes from n = 400" in work.call("slope", "errors.csv", "--beta", "0.5").stdout
