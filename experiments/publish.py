#!/usr/bin/env python3
"""publish.py QUESTION FIGURE...: replaces results/QUESTION with the part of out/atlas/QUESTION that is committed."""

import csv
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TABLES = ["rates.csv", "rates.md", "rates.tex", "points.csv", "pairs.csv", "resolved-config.json", "provenance.json"]
FIT_COLUMNS = ["cell", "n", "replicate", "lambda", "gamma", "excess_zero_one", "excess_surrogate"]


def write_first_fits(source: Path, target: Path) -> None:
    """The first two fits of each cell, which a test recomputes."""
    with open(source, newline="") as fits, open(target, "w", newline="") as first_fits:
        writer = csv.DictWriter(first_fits, FIT_COLUMNS, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        smallest: dict[str, str] = {}
        for fit in csv.DictReader(fits):
            if smallest.setdefault(fit["cell"], fit["n"]) == fit["n"] and int(fit["replicate"]) < 2:
                writer.writerow(fit)


def publish(question: str, figures: list[str]) -> None:
    source = ROOT / "out" / "atlas" / question
    target = ROOT / "results" / question
    files = TABLES + [f"figures/{figure}.{kind}" for figure in figures for kind in ("svg", "pdf", "gp", "dat")]
    if missing := [name for name in files if not (source / name).exists()]:
        sys.exit(f"{source} lacks {missing[0]}, so {target} is left as it was")
    shutil.rmtree(target, ignore_errors=True)
    (target / "figures").mkdir(parents=True)
    for name in files:
        shutil.copyfile(source / name, target / name)
    write_first_fits(source / "fits.csv", target / "first-fits.csv")


if __name__ == "__main__":
    publish(sys.argv[1], sys.argv[2:])
