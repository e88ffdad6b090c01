#!/usr/bin/env python3
"""The 0-1 slope on multiscale, d = 3, of a learner that is told the cells and takes a majority vote in each.

It shares no code with svmrates, so it tells what a range of n does to a slope from what the SVM or the harness does.
"""

from math import exp, lgamma, log, sqrt
from statistics import NormalDist, linear_regression

DIMENSION, Q, I0 = 3, 1 / 8, 2
ROWS = 300


def poisson(mean: float) -> list[float]:
    return [exp(k * log(mean) - mean - lgamma(k + 1)) if mean > 0 else float(k == 0) for k in range(400)]


def chance_of_wrong_vote(points: float, margin: float) -> float:
    """The cell holds a Poisson number of points with this mean. A tie is wrong half the time."""
    if points > 200:
        return NormalDist().cdf(-margin * sqrt(points))
    chance = fewer_right = 0.0
    for right, wrong in zip(poisson(points * (1 + margin) / 2), poisson(points * (1 - margin) / 2)):
        chance += wrong * (fewer_right + right / 2)
        fewer_right += right
    return chance


def excess_risk(n: int, alpha: float, kappa: float) -> float:
    g = alpha * DIMENSION / (kappa + 1)
    m = g * kappa
    total = 0.0
    for row in range(ROWS):
        top, bottom = (row + I0) / I0, (row + 1 + I0) / I0
        cells = max(1, round(1 / (top**-Q - bottom**-Q))) ** (DIMENSION - 1)
        mass = top ** (-(1 + Q) * m) - bottom ** (-(1 + Q) * m)
        margin = top ** (-(1 + Q) * g)
        total += mass * margin * chance_of_wrong_vote(n * mass / cells, margin)
    return total


def slope(powers: range, alpha: float, kappa: float) -> float:
    log_risks = [log(excess_risk(2**power, alpha, kappa)) for power in powers]
    return -linear_regression([power * log(2) for power in powers], log_risks).slope


if __name__ == "__main__":
    print("alpha,kappa,log2_n_from,log2_n_to,beta")
    for point in ((1, 1), (2, 1)):
        for first, last in ((13, 17), (13, 20), (13, 22), (17, 30), (30, 50)):
            print(*point, first, last, f"{slope(range(first, last + 1), *point):.3f}", sep=",")
