"""Pictures of data, before any model: two columns, groups, and many columns at once."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from lecturelib.foundations.columns import Array, column_of, read_numbers, require_frame
from lecturelib.foundations.errors import DataError
from lecturelib.model.data.sample import sample_from_formula
from lecturelib.model.formula.parsing import parse_formula
from lecturelib.reporting.plots.style import (
    BLUE,
    GREY,
    RED,
    STYLE,
    draw_points,
    label_groups,
    plain,
    styled_axes,
)
from lecturelib.reporting.writing.rounding import fixed
from lecturelib.statistics.correlation.matrix import CorrelationMatrix
from lecturelib.statistics.correlation.result import TITLES
from lecturelib.statistics.one_way import fit_groups

GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, which jitters points without randomness
MOST_COLUMNS = 12
MOST_LABELLED = 10  # beyond this many columns, the numbers would not fit in their cells
SHADES = LinearSegmentedColormap.from_list("correlation", [RED, "white", BLUE])


def scatter_plot(formula: str, data: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The points of `"y ~ x"`."""
    data = require_frame(data)
    sample = sample_from_formula(parse_formula(formula, data.columns), data)
    if sample.design is None or sample.design.levels or sample.names[:-1] != ("Intercept",):
        raise DataError("A scatter plot needs 'y ~ x' with a numeric x; for groups use group_plot.")
    with styled_axes(ax) as ax:
        draw_points(ax, sample.X[:, 1], sample.y)
        ax.set(xlabel=plain(sample.names[1]), ylabel=plain(sample.outcome))
    return ax


def group_plot(formula: str, data: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The points of `"y ~ group"`, with a bar at each mean. Groups stand at x = 0, 1, 2, ..."""
    data = require_frame(data)
    groups = fit_groups(parse_formula(formula, data.columns), data)
    fit, places = groups.fit, np.arange(len(groups.levels))
    jitter = 0.4 * (np.arange(fit.n) * GOLDEN % 1 - 0.5)
    with styled_axes(ax) as ax:
        draw_points(ax, groups.codes + jitter, fit.sample.y)
        ax.hlines(groups.means, places - 0.3, places + 0.3, color=RED, linewidth=2.5, zorder=3)
        label_groups(ax, groups.levels)
        ax.set(xlabel=plain(groups.name), ylabel=plain(fit.sample.outcome))
    return ax


def pair_plot(data: pd.DataFrame, columns: Sequence[str], axes: Any = None) -> Any:
    """A triangle of scatter plots. Name the outcome last, and the bottom row shows it.

    Each panel uses the rows that have both of its values. For m columns, from 2 to 12, `axes` is a
    grid of m - 1 by m - 1.
    """
    data = require_frame(data)
    if np.asarray(columns, dtype=object).ndim != 1 or not 2 <= len(columns) <= MOST_COLUMNS:
        raise DataError(f"A pair plot needs a list of 2 to {MOST_COLUMNS} column names.")
    names = list(columns)
    values = [_numbers(data, name) for name in names]
    with plt.style.context(STYLE):
        grid = _grid(axes, len(names) - 1)
        for (row, column), ax in np.ndenumerate(grid):
            if column > row:
                ax.set_visible(False)
                continue
            draw_points(ax, values[column], values[row + 1], s=12)
            ax.set(xlabel=plain(names[column]), ylabel=plain(names[row + 1]))
            ax.label_outer()
    return grid


def _numbers(data: pd.DataFrame, name: str) -> Array:
    values = read_numbers(column_of(data, name), name)
    if np.isnan(values).all():
        raise DataError(f"'{name}' has no values to plot.")
    return values


def _grid(axes: Any, size: int) -> Any:
    if axes is None:
        inches = max(4.0, 1.6 * size + 0.4)
        shared: Any = {"sharex": "col", "sharey": "row"}
        return plt.subplots(size, size, figsize=(inches, 0.9 * inches), squeeze=False, **shared)[1]
    grid = np.array(axes, dtype=object, ndmin=2)
    if grid.shape != (size, size) or not all(isinstance(ax, Axes) for ax in grid.flat):
        raise DataError(f"axes must be a {size} × {size} grid, from plt.subplots({size}, {size}).")
    return grid


def correlation_plot(matrix: CorrelationMatrix, ax: Axes | None = None) -> Axes:
    """A heat map of `ll.correlation_matrix(data)`, from -1 to 1. Undefined cells are grey."""
    if not isinstance(matrix, CorrelationMatrix):
        raise DataError("correlation_plot needs the result of ll.correlation_matrix(data).")
    r, names = matrix.estimates.to_numpy(), [plain(name) for name in matrix.names]
    with styled_axes(ax) as ax:
        image = ax.imshow(r, cmap=SHADES.with_extremes(bad=GREY), vmin=-1, vmax=1, aspect="auto")
        ax.figure.colorbar(image, ax=ax, label=TITLES[matrix.method].replace("r_s", "$r_s$"))
        ax.set_xticks(range(len(r)), names, rotation=35, ha="right", rotation_mode="anchor")
        ax.set_yticks(range(len(r)), names)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        if len(r) <= MOST_LABELLED:
            _label_cells(ax, r)
    return ax


def _label_cells(ax: Axes, r: Array) -> None:
    size = "medium" if len(r) <= 7 else "small"
    for row, column in np.argwhere(~np.isnan(r)):
        colour = "white" if r[row, column] > 0.85 else "black"
        ax.text(
            column, row, fixed(r[row, column]), color=colour, size=size, ha="center", va="center"
        )
