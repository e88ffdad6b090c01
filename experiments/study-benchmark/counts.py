"""One fit as counts beside one as points, each as a study makes it: calibrated, audited and at its worst scale."""

import statistics
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from program import Config, Study


@dataclass(frozen=True)
class Case:
    sampling: str
    family: str
    dimension: int
    log_size: int
    alpha: float = 2
    gap: float | None = None  # in place of the audit's choice

    def __str__(self) -> str:
        return f"{self.family} d={self.dimension} at 2^{self.log_size} as {self.sampling}"

    def config(self, replicates: int) -> Config:
        first = 256 if self.dimension == 1 else 4096
        return {
            "distribution": {"family": self.family, "dimension": self.dimension, "alpha": self.alpha, "kappa": 1},
            "learner": {"gap": self.gap, "taps": 10} if self.gap else {},
            "sampling": self.sampling,
            "schedule": {"pilot_replicates": 64 if self.dimension == 1 else 8},
            "sizes": [first, 2 * first, 2**self.log_size],
            "replicates": replicates,
        } | ({"search_replicates": 2} if self.family == "hypercube" else {})


# Counts, points, and how many times as fast counts should be. An audit of points on the plane would take an hour, so
# they get a loose gap, and that ratio is a lower bound.
PAIRS = [
    (Case("counts", "flat", 1, 24), Case("points", "flat", 1, 24), 300),
    (Case("counts", "flat", 1, 40), Case("points", "flat", 1, 19), 1),
    (Case("counts", "hypercube", 1, 40), Case("points", "multiscale", 1, 19), 1),
    (Case("counts", "hypercube", 2, 40), Case("points", "multiscale", 1, 23), 1),
    (Case("counts", "hypercube", 3, 32), Case("points", "multiscale", 1, 24), 1),
    (Case("counts", "multiscale", 1, 40), Case("points", "multiscale", 1, 23), 1),
    (Case("counts", "flat", 2, 24, alpha=1), Case("points", "flat", 2, 24, alpha=1, gap=1e-4), 30),
]


@cache
def time_fit(scratch: Path, case: Case) -> tuple[float, str]:
    """The median time of a fit. It includes the drawing of counts, and not that of points."""
    study = Study(scratch, case.config(replicates=2))
    study.run("--threads", 1)
    # The resumed run makes no search and no audit, so its memory is a fit's.
    study.write(case.config(replicates=3))
    megabytes = study.run("--threads", 1).megabytes
    n = 2**case.log_size
    seconds = statistics.median(fit["train_seconds"] for fit in study.records("fit") if fit["n"] == n)
    audits = [audit for audit in study.records("audit") if audit["n"] == n]
    levels = " and ".join(f"{audit['level']}{'' if audit['passed'] else ' (audit failed)'}" for audit in audits)
    return seconds, f"{case}: {seconds:.3g} s, {megabytes:.0f} MB, {f'gap {case.gap}' if case.gap else f'level {levels}'}"


def counts(scratch: Path) -> None:
    for counted, peer, target in PAIRS:
        (ours, our_text), (theirs, their_text) = time_fit(scratch, counted), time_fit(scratch, peer)
        print(f"{our_text}; {their_text}; {theirs / ours:.3g} x as fast (target {target})", flush=True)
