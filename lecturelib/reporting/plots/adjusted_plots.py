"""Pictures of a model with several predictors: an adjusted slope, means, and an interaction."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lecturelib.foundations.columns import Array
from lecturelib.foundations.errors import DataError, unknown
from lecturelib.model.interface import Model
from lecturelib.model.linear.fit import Fit, require_fit
from lecturelib.reporting.plots.style import (
    LOOKS,
    RED,
    draw_points,
    label_groups,
    plain,
    styled_axes,
)
from lecturelib.statistics.comparisons.means import Grid, adjusted_means
from lecturelib.statistics.predictors import Case, Predictors, case_label, value_label


def added_variable_plot(fit: Fit, coefficient: str, ax: Axes | None = None) -> Axes:
    """The outcome against one column of X, each less what the other columns predict of it.

    The line's slope is that column's coefficient, and its residuals are those of the fit.
    """
    names = require_fit(fit, "An added-variable plot").sample.names
    if not isinstance(coefficient, str) or coefficient not in names:
        raise unknown("coefficient", coefficient, names)
    j = names.index(coefficient)
    x, slope = _unexplained_part(fit, j), fit.b[j]
    ends = np.array([x.min(), x.max()])
    with styled_axes(ax) as ax:
        draw_points(ax, x, slope * x + fit.residuals())
        ax.plot(ends, slope * ends, color=RED)
        ax.set_xlabel(f"{plain(coefficient)}, adjusted for the rest")
        ax.set_ylabel(f"{plain(fit.sample.outcome)}, adjusted for the rest")
    return ax


def means_plot(
    fit: Model,
    group: str,
    ax: Axes | None = None,
    *,
    by: str | None = None,
    at: Case | None = None,
    level: float = 0.95,
) -> Axes:
    """Each of the `adjusted_means` with its interval. Groups stand at x = 0, 1, 2, ...

    With `by` or `at`, the means for each of up to six values are joined by a line.
    """
    grid = Grid(fit, group, by, at)
    settings, places = grid.settings, np.arange(len(grid.levels))
    if len(settings) > len(LOOKS):
        raise DataError(f"That makes {len(settings)} lines; a plot tells {len(LOOKS)} apart.")
    means = adjusted_means(fit, group, by=by, at=at, level=level)
    values = means[["estimate", "ci_low", "ci_high"]].to_numpy().reshape(len(settings), -1, 3)
    looks = LOOKS if len(settings) > 1 else [(RED, "o", "none")]
    with styled_axes(ax) as ax:
        for i, setting in enumerate(settings):
            (estimate, low, high), (colour, marker, dashes) = values[i].T, looks[i]
            x = places + 0.08 * (i - (len(settings) - 1) / 2)  # keeps the intervals apart
            ax.vlines(x, low, high, color=colour)
            label = plain(case_label(setting))
            ax.plot(x, estimate, color=colour, marker=marker, linestyle=dashes, label=label)
        label_groups(ax, grid.levels)
        kind = f"adjusted {fit.scale.mean}" if grid.held or grid.averaged else fit.scale.mean
        ylabel = f"{plain(fit.mean_name)}\n({kind} and {100 * level:g}% CI)"
        ax.set(xlabel=plain(group), ylabel=ylabel)
        if grid.chosen:
            ax.legend(handlelength=3, loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def interaction_plot(fit: Model, x: str, by: str, ax: Axes | None = None) -> Axes:
    """The fitted mean against the predictor `x`, with a line for each value of the predictor `by`.

    A numeric `by` with more than six values is shown at its quartiles, without the data. Any other
    predictors are held at their median or first level, as the title then says.
    """
    predictors = Predictors.of(fit)
    levels, positions = _horizontal(predictors, x)
    lines = _lines(predictors, by)
    if x == by:
        raise DataError("An interaction plot needs two different predictors.")
    faint = {"alpha": 0.5, "s": 24} if fit.n < 500 else {"alpha": 0.2, "s": 10}
    with styled_axes(ax) as ax:
        for i, (value, rows) in enumerate(lines):
            colour, marker, dashes = LOOKS[i]
            look: Any = {"color": colour, "marker": marker}
            if levels:
                shift = 0.06 * (i - (len(lines) - 1) / 2)  # keeps the groups apart
                grid, marked = np.arange(len(levels), dtype=float), None
            else:
                span = positions[rows] if rows.any() else positions
                shift, grid, marked = 0, np.linspace(span.min(), span.max(), 100), [0, -1]
            draw_points(ax, positions[rows] + shift, fit.sample.y[rows], **look, **faint)
            means = fit.mean_at(predictors.rows([{x: each, by: value} for each in levels or grid]))
            look |= {"linestyle": dashes, "markersize": 8, "markevery": marked, "zorder": 3}
            ax.plot(grid + shift, means, label=plain(value_label(value)), **look)
        _label(ax, predictors, x, by)
    return ax


def _unexplained_part(fit: Fit, j: int) -> Array:
    """The residuals of column j on the others: X times column j of (X′X)⁻¹, over its jth entry."""
    direction = fit.solution.root[j]
    return fit.solution.q_rows(fit.sample.X) @ direction / (direction @ direction)


def _horizontal(predictors: Predictors, name: str) -> tuple[list[Any], Array]:
    """The levels along the axis, if any, and where each row of the data stands on it."""
    levels, values = predictors.levels(name), np.asarray(predictors.column(name))
    return levels, pd.Index(levels).get_indexer(pd.Index(values)) * 1.0 if levels else values


def _lines(predictors: Predictors, name: str) -> list[tuple[Any, Any]]:
    """Each value that gets a line, and which rows of the data are drawn with it."""
    levels, values = predictors.levels(name), np.asarray(predictors.column(name))
    if len(levels) > len(LOOKS):
        raise DataError(f"'{name}' has {len(levels)} levels; a plot tells {len(LOOKS)} apart.")
    distinct = levels or np.unique(values).tolist()
    if len(distinct) <= len(LOOKS):
        return [(value, values == value) for value in distinct]
    quartiles = np.unique(np.quantile(values, [0.25, 0.5, 0.75], method="nearest"))
    return [(value, np.zeros(len(values), bool)) for value in quartiles.tolist()]


def _label(ax: Axes, predictors: Predictors, x: str, by: str) -> None:
    if levels := predictors.levels(x):
        label_groups(ax, levels)
    if held := {n: predictors.typical(n) for n in predictors.columns if n not in (x, by)}:
        ax.set_title(plain(f"Lines at {case_label(held)}"), wrap=True)
    ax.set(xlabel=plain(x), ylabel=plain(predictors.fit.mean_name))
    ax.legend(title=plain(by), handlelength=3, loc="upper left", bbox_to_anchor=(1, 1))
