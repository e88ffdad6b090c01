import sys

# Predicts the mean label everywhere.
CONSTANT = """
import sys
for request in sys.stdin:
    word, count, *_ = request.split()
    rows = [sys.stdin.readline() for _ in range(int(count))]
    if word == "train":
        if len(rows) == CRASH_AT:
            sys.exit("out of cheese")
        mean = sum(float(row.split()[-1]) for row in rows) / len(rows)
    else:
        print(f"{mean}\\n" * len(rows), end="")
    print("done", flush=True)
"""


def study(work, crash_at):
    (work.path / "constant.py").write_text(CONSTANT.replace("CRASH_AT", str(crash_at)))
    return work.config(
        learner={"command": [sys.executable, "constant.py"]},
        schedule={},
        replicates=2,
        expect={"beta": 0.5, "tolerance": 0.1},
    )


def test_a_command_is_judged_against_a_stated_beta(work):
    work.run(study(work, 0), "a", "--allow-commands", command="check", status=1)
    # Any constant is wrong on one half of [0, 1], where |2 eta - 1| integrates to 1/4.
    assert all(abs(float(fit["excess_zero_one"]) - 0.25) < 0.0025 for fit in work.rows("a", "fits.csv"))
    assert work.rows("a")[0]["verdict"] == "slower"
    (work.path / "constant.py").unlink()
    work.call("report", "a", "--no-figures")


def test_an_edited_script_is_run_again_and_its_crash_is_kept(work):
    work.run(study(work, 0), "a", "--allow-commands")
    work.run(study(work, 64), "a", "--allow-commands", status=1)
    assert len(work.records("a", "fit")) == 12
    assert ["out of cheese" in fit["detail"] for fit in work.rows("a", "fits.csv")] == [
        False,
        False,
        True,
        True,
        False,
        False,
    ]
