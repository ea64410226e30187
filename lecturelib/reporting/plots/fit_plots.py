"""Pictures of a fit: its curve and bands, each group's line, and how well it predicts."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from lecturelib.foundations.columns import Array, column_of, read_numbers
from lecturelib.foundations.errors import DataError, require_flag
from lecturelib.model.interface import Model, require_model
from lecturelib.model.mixed.fit import MixedFit
from lecturelib.reporting.plots.style import BLUE, GREY, RED, draw_points, plain, styled_axes
from lecturelib.statistics.validation.risks import calibration, roc


def fit_plot(fit: Model, ax: Axes | None = None, residuals: bool = False) -> Axes:
    """The points and the fitted line or curve, for a model with one numeric predictor."""
    require_flag("residuals", residuals)
    name, x = _sole_predictor(fit)
    grid = np.linspace(x.min(), x.max(), 200)
    y = fit.sample.y
    with styled_axes(ax) as ax:
        if residuals:
            ax.vlines(x, fit.mean_at(fit.sample.X), y, color=GREY, linewidth=1)
        draw_points(ax, x, y)
        ax.plot(grid, fit.predict(pd.DataFrame({name: grid}))["fitted"], color=RED)
        ax.set(xlabel=plain(name), ylabel=plain(fit.mean_name))
    return ax


def band_plot(fit: Model, ax: Axes | None = None, level: float = 0.95) -> Axes:
    """The points and the fit, with a shaded band for the mean and a dashed one for a new case.

    A fit with weights or robust errors gets no prediction band: a new case's variance is unknown.
    """
    name, x = _sole_predictor(fit)
    fit.require_tests()
    grid = np.linspace(x.min(), x.max(), 200)
    limits = fit.predict(pd.DataFrame({name: grid}), level)
    percent = f"{100 * level:g}%"
    with styled_axes(fit_plot(fit, ax)) as ax:
        label = f"{percent} confidence band"
        ax.fill_between(
            grid, limits["ci_low"], limits["ci_high"], color=RED, alpha=0.3, lw=0, label=label
        )
        if "pi_low" in limits and limits["pi_low"].notna().all():
            lines = ax.plot(grid, limits[["pi_low", "pi_high"]], "--", color=RED, linewidth=1.2)
            lines[0].set_label(f"{percent} prediction band")
        height = "center" if fit.scale.mean == "probability" else "upper"  # the events lie on top
        corner: Any = f"{height} {'left' if limits['fitted'].diff().sum() > 0 else 'right'}"
        ax.legend(loc=corner)
    return ax


def lines_plot(fit: MixedFit, x: str, ax: Axes | None = None) -> Axes:
    """The outcome against the numeric column `x`, with each group's fitted values joined."""
    if not isinstance(require_model(fit), MixedFit):
        raise DataError(f"This plot needs a mixed model, and this is a {fit.family} fit.")
    values, codes = read_numbers(column_of(fit.data, x), x), fit.groups.codes
    order = np.lexsort([values, codes])
    points = np.column_stack([values, fit.observations["fitted"]])[order]
    lines = np.split(points, np.cumsum(np.bincount(codes))[:-1])
    with styled_axes(ax) as ax:
        draw_points(ax, values, fit.sample.y, alpha=0.35)
        faint = float(np.clip(15 / len(lines), 0.1, 0.8))
        ax.add_collection(LineCollection(lines, colors=RED, linewidths=1, alpha=faint))
        ax.set(xlabel=plain(x), ylabel=plain(fit.sample.outcome))
    return ax


def roc_plot(fit: Model, ax: Axes | None = None, new: Any = None) -> Axes:
    """Sensitivity against 1 - specificity, at every threshold. Guessing gives the diagonal."""
    result = roc(fit, new)
    curve = result.curve
    x, y = [*(1 - curve["specificity"]), 0], [*curve["sensitivity"], 0]
    with styled_axes(ax) as ax:
        ax.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1)
        ax.plot(x, y, color=BLUE, label=f"area = {result.area:.2f}")
        ax.set(xlabel="1 − specificity", ylabel="Sensitivity", aspect="equal")
        ax.legend(loc="lower right")
    return ax


def calibration_plot(fit: Model, ax: Axes | None = None, new: Any = None, groups: int = 5) -> Axes:
    """The observed share of events, with its 95% interval, against the predicted one."""
    table = calibration(fit, new, groups)
    top = min(1.0, 1.05 * max(table["ci_high"].max(), table["predicted"].max()))
    with styled_axes(ax) as ax:
        ax.plot([0, top], [0, top], "--", color=GREY, linewidth=1)
        ax.vlines(table["predicted"], table["ci_low"], table["ci_high"], color=BLUE, linewidth=1.2)
        ax.plot(table["predicted"], table["observed"], "o", color=BLUE)
        ax.set(xlabel="Predicted probability", ylabel="Observed share")
    return ax


def _sole_predictor(fit: Model) -> tuple[str, Array]:
    """The name and values of the one numeric column that the model's terms are made from."""
    design = require_model(fit).sample.design
    if design is None or design.levels or len(design.formula.predictor_columns) != 1:
        raise DataError("This plot needs a formula whose terms all use the same numeric column.")
    (name,) = design.formula.predictor_columns
    return name, read_numbers(column_of(fit.data, name), name)
