"""What --dry-run and the progress line predict, beside the time that a study then takes."""

import json
import re
import subprocess
import time
from pathlib import Path

from program import PROGRAM, Config, Study

CONFIGS: dict[str, Config] = {
    "points": {"distribution": {"family": "multiscale", "alpha": [1, 2], "kappa": 1}, "sizes": {"to": 2**20}},
    "tuning": {"distribution": {"family": "flat"}, "schedule": {"tuning": "validation"}, "sizes": {"to": 2**14}},
    "slow audits": {
        "distribution": {"family": "sphere", "dimension": 4},
        "schedule": {"pilot_replicates": 2},
        "sizes": [256, 512, 4096],
        "replicates": 2,
    },
    "rounds": {"distribution": {"family": "flat", "alpha": 2}, "replicates": {"half_width": 0.02}},
    "searches": {"distribution": {"family": "hypercube", "alpha": 2}, "sizes": {"to": 2**40, "factor": 16}},
}
TIME_LEFT = re.compile(r"about ([\d.]+) (s|min|h) left$")
SECONDS = {"s": 1, "min": 60, "h": 3600}
# In its last seconds a study is one task, whose time no mean predicts.
SHORTEST_JUDGED = 3


def time_left_ratios(study: Study) -> tuple[float, list[float]]:
    """The run's time, and each progress line's time left over the true one."""
    start = time.monotonic()
    words = [PROGRAM, *study.words("--threads", 1)]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        found = ((time.monotonic(), TIME_LEFT.search(line)) for line in process.stderr or [])
        claims = [(now, float(match[1]) * SECONDS[match[2]]) for now, match in found if match]
    end = time.monotonic()
    return end - start, [claim / (end - now) for now, claim in claims if end - now >= SHORTEST_JUDGED]


def forecast(scratch: Path) -> None:
    for name, config in CONFIGS.items():
        study = Study(scratch, config)
        dry_run = subprocess.check_output([PROGRAM, *study.words("--dry-run", "--threads", 1, "--format", "json")])
        seconds, ratios = time_left_ratios(study)
        print(
            f"{name}, {seconds:.0f} s: --dry-run says {json.loads(dry_run)['seconds'] / seconds:.2f} x that, and the"
            f" time left is {', '.join(f'{ratio:.2f}' for ratio in ratios)} x the true one (target 1/3 to 3)",
            flush=True,
        )
