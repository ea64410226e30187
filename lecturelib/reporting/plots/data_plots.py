"""Pictures of data, and of a fit through them."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lecturelib.foundations.columns import Array, column_of, read_numbers, require_frame
from lecturelib.foundations.errors import DataError, require_flag
from lecturelib.model.data.sample import sample_from_formula
from lecturelib.model.formula.parsing import parse_formula
from lecturelib.model.interface import Model, require_model
from lecturelib.reporting.plots.style import BLUE, GREY, RED, plain, styled_axes
from lecturelib.statistics.one_way import fit_groups

GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, which jitters points without randomness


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


def fit_plot(fit: Model, ax: Axes | None = None, residuals: bool = False) -> Axes:
    """The points and the fitted line or curve, for a model with one numeric predictor."""
    require_flag("residuals", residuals)
    name, x = sole_predictor(fit)
    grid = np.linspace(x.min(), x.max(), 200)
    y = fit.sample.y
    with styled_axes(ax) as ax:
        if residuals:
            ax.vlines(x, fit.mean_at(fit.sample.X), y, color=GREY, linewidth=1)
        draw_points(ax, x, y)
        ax.plot(grid, fit.predict(pd.DataFrame({name: grid}))["fitted"], color=RED)
        ax.set(xlabel=plain(name), ylabel=plain(fit.mean_name))
    return ax


def group_plot(formula: str, data: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The points of `"y ~ group"`, with a bar at each mean. Groups stand at x = 0, 1, 2, ..."""
    data = require_frame(data)
    groups = fit_groups(parse_formula(formula, data.columns), data)
    fit, places = groups.fit, np.arange(len(groups.levels))
    jitter = 0.4 * (np.arange(fit.n) * GOLDEN % 1 - 0.5)
    means = fit.b[0] + groups.steps
    with styled_axes(ax) as ax:
        draw_points(ax, groups.codes + jitter, fit.sample.y)
        ax.hlines(means, places - 0.3, places + 0.3, color=RED, linewidth=2.5, zorder=3)
        ax.set_xticks(places, [plain(level) for level in groups.levels])
        ax.set(xlabel=plain(groups.name), ylabel=plain(fit.sample.outcome))
        ax.set_xlim(-0.6, places[-1] + 0.6)
    return ax


def draw_points(ax: Axes, x: Any, y: Any, **options: Any) -> None:
    """Dots that get smaller and fainter as they get more numerous."""
    crowd = float(np.clip(len(x) / 60, 1, 12))
    style = {"color": BLUE, "s": 32 / crowd**0.5, "alpha": 0.9 / crowd**0.4, "zorder": 2}
    ax.scatter(x, y, **(style | options))


def sole_predictor(fit: Model) -> tuple[str, Array]:
    """The name and values of the one numeric column that the model's terms are made from."""
    design = require_model(fit).sample.design
    if design is None or design.levels or len(design.formula.predictor_columns) != 1:
        raise DataError("This plot needs a formula whose terms all use the same numeric column.")
    (name,) = design.formula.predictor_columns
    return name, read_numbers(column_of(fit.data, name), name)
