"""Times svmrates.SVC beside scikit-learn's SVC: one fit of n points, then predictions for n others, in CPU seconds.

    PYTHONPATH=build/python python3 experiments/python-benchmark/svc_speed.py [LOG2_N]
"""

import statistics
import sys
import time
from typing import Any

import numpy as np
from sklearn import svm

import svmrates

C, GAMMA = 1.0, 10.0
REPEATS = 5  # of ours; scikit-learn takes long enough to time once


def main() -> None:
    n = 2 ** int(sys.argv[1] if len(sys.argv) > 1 else 15)
    law = svmrates.distribution("flat", dimension=2, alpha=1, kappa=1)
    x, y = law.sample(n, seed=1)
    queries, _ = law.sample(n, seed=2)

    def timed(model: Any) -> tuple[float, Any]:
        start = time.process_time()
        predictions = model.fit(x, y).predict(queries)
        return time.process_time() - start, predictions

    theirs, their_predictions = timed(svm.SVC(C=C, gamma=GAMMA))
    print(f"n = {n}, C = {C}, gamma = {GAMMA}\nscikit-learn     {theirs:8.3f} s")
    for gap in svmrates.SVC().gap, 1e-4, 1e-3:
        runs = [timed(svmrates.SVC(C=C, gamma=GAMMA, gap=gap)) for _ in range(REPEATS)]
        ours = statistics.median(seconds for seconds, _ in runs)
        print(f"ours, gap {gap:.0e}  {ours:8.3f} s  {theirs / ours:6.0f} times as fast; "
              f"{np.count_nonzero(runs[0][1] != their_predictions)} predictions differ")


if __name__ == "__main__":
    main()
