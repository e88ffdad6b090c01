"""The learner's side of the svmrates protocol (docs/external-learners.md)."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass
class Model:
    decide: Callable[[Array], Array]  # one value for each row; >= 0 predicts +1
    facts: dict[str, float] = field(default_factory=dict)  # lambda, gamma, length_scale


def read_rows(count: int) -> Array:
    return np.loadtxt(islice(sys.stdin, count), ndmin=2)


def serve(train: Callable[[Array, Array, int], Model]) -> None:
    """Answers requests until the input ends. `train` takes points, labels of -1 or +1, and a seed."""
    for request in sys.stdin:
        verb, count, *rest = request.split()
        rows = read_rows(int(count))
        if verb == "train":
            model = train(rows[:, :-1], rows[:, -1], int(rest[1]))
            reply = [f"{key} {value}" for key, value in model.facts.items()]
        else:
            reply = list(map(str, model.decide(rows).tolist()))
        print("\n".join([*reply, "done"]), flush=True)
