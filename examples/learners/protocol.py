"""The learner's side of the svmrates protocol (docs/external-learners.md)."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from keyword import iskeyword

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass
class Model:
    decide: Callable[[Array], Array]  # one value for each row; >= 0 predicts +1
    facts: dict[str, float] = field(default_factory=dict)  # lambda, gamma, length_scale


def read_rows(count: int) -> Array:
    return np.loadtxt(islice(sys.stdin, count), ndmin=2)


def read_hyperparameters(words: list[str]) -> dict[str, float]:
    """From words such as k=5. A whole value becomes an int, and a Python keyword gets an underscore: lambda_."""
    values = {name: float(value) for name, value in (word.split("=") for word in words)}
    return {
        name + "_" * iskeyword(name): int(value) if value.is_integer() and value < 2**53 else value
        for name, value in values.items()
    }


def serve(train: Callable[..., Model]) -> None:
    """Answers requests until the input ends.

    `train` takes points, labels of -1 or +1, a seed and, by name, any hyperparameters that the config declares.
    """
    for request in sys.stdin:
        verb, count, *rest = request.split()
        rows = read_rows(int(count))
        if verb == "train":
            model = train(rows[:, :-1], rows[:, -1], int(rest[1]), **read_hyperparameters(rest[2:]))
            reply = [f"{key} {value}" for key, value in model.facts.items()]
        else:
            reply = list(map(str, model.decide(rows).tolist()))
        print("\n".join([*reply, "done"]), flush=True)
