"""The figure of excess risk against n."""

import textwrap
from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_LABEL_WIDTH = 60
_DESCRIPTIONS = {"family": "{}", "dimension": "d = {}", "alpha": "α = {:g}", "kappa": "κ = {:g}", "loss": "{}",
                 "schedule": "{}", "settings": "{}"}


def _legend_text(text: str) -> str:
    """matplotlib reads $...$ as a formula, and hides a label that starts with _."""
    return textwrap.fill(text, _LABEL_WIDTH).replace("$", r"\$").lstrip("_")


def _cell_names(points: pd.DataFrame) -> dict[int, str]:
    """Each cell's learner, and what else tells it from the others."""
    cells = points.drop_duplicates("cell").set_index("cell")
    differing = [column for column in _DESCRIPTIONS if cells[column].nunique(dropna=False) > 1]
    names = {}
    for number, cell in cells.iterrows():
        parts = [_DESCRIPTIONS[column].format(cell[column]) for column in differing if pd.notna(cell[column])]
        names[number] = ", ".join(dict.fromkeys([str(cell["learner"]), *parts]))
    return names


def _draw_cell(ax: Axes, points: pd.DataFrame, rates: pd.DataFrame, label: str) -> Any:
    """Returns the cell's colour."""
    shown = points[points["mean"] > 0]
    measured, promised = rates.dropna(subset=["beta"]), rates.dropna(subset=["theory"])
    if len(measured) > 0:
        label += ": β = {beta:.2f} [{low:.2f}, {high:.2f}]".format(**measured.iloc[0])
    label += "" if len(shown) == len(points) else " (zeros not shown)"
    label += " (unfinished)" if points["missing"].any() else ""
    [line] = ax.plot(shown["n"], shown["mean"], marker="o", markersize=4, label=_legend_text(label))
    colour = line.get_color()
    ax.errorbar(shown["n"], shown["mean"], 2 * shown["standard_error"].fillna(0), fmt="none", ecolor=colour)
    if len(promised) > 0 and len(shown) > 0:
        rate, first = promised.iloc[0], shown.iloc[0]
        ax.plot(shown["n"], first["mean"] * (shown["n"] / first["n"]) ** -rate["theory"], "--", color=colour,
                linewidth=1, label=_legend_text(f"slope of {rate['theorem']}: β = {rate['theory']:.2f}"))
    return colour


def plot_rates(
    points: pd.DataFrame, rates: pd.DataFrame, ax: Axes | None, risk: str, cells: Iterable[int] | None,
) -> Figure:
    if risk not in set(points["risk"]):
        raise ValueError(f"risk must be one that has points ({', '.join(points['risk'].unique())}), got {risk!r}")
    points, rates = points[points["risk"] == risk], rates[rates["risk"] == risk]
    names = _cell_names(points)
    chosen = list(names if cells is None else cells)
    if not chosen or not set(chosen) <= set(names):
        raise ValueError(f"cells must be among those that have points ({', '.join(map(str, names))}), got {chosen}")
    if ax is None:
        ax = plt.figure(layout="constrained").add_subplot()
    bounds_drawn = set()
    for cell in chosen:
        own = points[points["cell"] == cell]
        colour = _draw_cell(ax, own, rates[rates["cell"] == cell], names[cell])
        bound = own[own["lower_bound"] > 0]
        if len(bound) > 0 and tuple(bound["lower_bound"]) not in bounds_drawn:
            bounds_drawn.add(tuple(bound["lower_bound"]))
            ax.plot(bound["n"], bound["lower_bound"], ":", color=colour, label="lower bound for every learner")
    ax.set(xscale="log", yscale="log", xlabel="sample size n", ylabel=f"excess risk ({risk})")
    ax.legend(fontsize="small")
    parent: Any = ax.figure  # it may be a subfigure
    figure: Figure = parent.figure
    return figure
