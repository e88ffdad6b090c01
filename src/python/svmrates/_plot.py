"""The figure of excess risk against n."""

from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure


def _literal(text: str) -> str:
    """matplotlib reads $...$ as a formula, and hides a label that starts with _."""
    return text.replace("$", r"\$").lstrip("_")


def _draw_cell(ax: Axes, points: pd.DataFrame, rates: pd.DataFrame, label: str) -> Any:
    """Returns the cell's colour."""
    measured = rates.dropna(subset=["beta"])
    if len(measured) > 0:
        label += ": β = {beta:.2f} [{low:.2f}, {high:.2f}]".format(**measured.iloc[0])
    bars = ax.errorbar(points["n"], points["mean"], 2 * points["standard_error"].fillna(0), marker="o", markersize=4,
                       label=_literal(label))
    colour = bars.lines[0].get_color()
    promised = rates.dropna(subset=["theory"])
    if len(promised) > 0 and len(points) > 0:
        rate, first = promised.iloc[0], points.iloc[0]
        ax.plot(points["n"], first["mean"] * (points["n"] / first["n"]) ** -rate["theory"], "--", color=colour,
                linewidth=1, label=_literal(f"slope of {rate['theorem']}: β = {rate['theory']:.2f}"))
    return colour


def plot_rates(
    points: pd.DataFrame, rates: pd.DataFrame, labels: Sequence[str], ax: Axes | None, risk: str,
    cells: Iterable[int] | None,
) -> Figure:
    if risk not in set(points["risk"]):
        raise ValueError(f"risk must be one that has points ({', '.join(points['risk'].unique())}), got {risk!r}")
    chosen = list(points["cell"].unique() if cells is None else cells)
    if not chosen or not set(chosen) <= set(range(1, len(labels) + 1)):
        raise ValueError(f"cells must be numbers from 1 to {len(labels)}, got {chosen}")
    if ax is None:
        ax = plt.figure(layout="constrained").add_subplot()
    bounds_drawn = set()
    for cell in chosen:
        own = points[(points["cell"] == cell) & (points["risk"] == risk)]
        positive = own[own["mean"] > 0]
        label = labels[cell - 1] + ("" if len(positive) == len(own) else " (zeros not shown)")
        label += " (unfinished)" if own["missing"].any() else ""
        colour = _draw_cell(ax, positive, rates[(rates["cell"] == cell) & (rates["risk"] == risk)], label)
        bound = own[own["lower_bound"] > 0]
        if len(bound) > 0 and tuple(bound["lower_bound"]) not in bounds_drawn:
            bounds_drawn.add(tuple(bound["lower_bound"]))
            ax.plot(bound["n"], bound["lower_bound"], ":", color=colour, label="lower bound for every learner")
    ax.set(xscale="log", yscale="log", xlabel="sample size n", ylabel=f"excess risk ({risk})")
    ax.legend(fontsize="small")
    parent: Any = ax.figure  # it may be a subfigure
    figure: Figure = parent.figure
    return figure
