"""Pictures of inference: coefficients with their intervals, and the area behind a p-value."""

from collections.abc import Mapping
from itertools import compress
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator

from lecturelib.foundations.errors import DataError, require_level
from lecturelib.model.distributions import t_or_z
from lecturelib.model.interface import Model
from lecturelib.reporting.models import (
    Models,
    checked_labels,
    coefficient_names,
    named_fits,
    reported,
)
from lecturelib.reporting.plots.style import BLUE, GREY, LOOKS, RED, plain, styled_axes
from lecturelib.statistics.results import ChiSquaredTest, FTest, JointTest, TTest


def coefficient_plot(
    models: Models,
    ax: Axes | None = None,
    *,
    show: Mapping[str, str] | None = None,
    level: float = 0.95,
) -> Axes:
    """Each coefficient as a point with its confidence interval, for one fit or up to six.

    `show` picks the coefficients, from the top down, and gives the words for each. By default all
    but the intercept are drawn. They share an axis, so put the predictors in comparable steps.
    Logistic and Poisson fits show their ratios, on a log axis.
    """
    fits = named_fits(models)
    if len(fits) > len(LOOKS):
        raise DataError(f"A plot can tell {len(LOOKS)} fits apart. Use ll.regression_table.")
    rows = _rows(fits, show)
    tables = [reported(fit, level).reindex(list(rows)) for fit in fits.values()]
    looks = LOOKS if len(fits) > 1 else [(RED, "o", "-")]
    ratio = next(iter(fits.values())).scale.ratio
    with styled_axes(ax) as ax:
        ax.axvline(1 if ratio else 0, color=GREY, linewidth=1)
        points = []
        for i, (table, (colour, marker, _)) in enumerate(zip(tables, looks, strict=False)):
            heights = np.arange(len(rows)) + 0.6 * (i - (len(fits) - 1) / 2) / len(fits)
            ax.hlines(heights, table["ci_low"], table["ci_high"], color=colour)
            points += ax.plot(table["estimate"], heights, marker, color=colour)
        ax.set_yticks(range(len(rows)), [plain(label) for label in rows.values()])
        what = ratio.capitalize() or "Coefficient"
        ax.set(ylim=(len(rows) - 0.5, -0.5), xlabel=f"{what} and {100 * level:g}% CI")
        if ratio:
            _log_axis(ax)
        if len(fits) > 1:
            names = [plain(name) for name in fits]
            ax.legend(points, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return ax


def _log_axis(ax: Axes) -> None:
    """Halving and doubling look equally large. The ticks are plain numbers."""
    ax.set_xscale("log")
    low, high = ax.get_xlim()
    steps = (1, 2, 5) if high < 1000 * low else (1,)
    even = MaxNLocator(5, steps=[1, 2, 5, 10])
    ax.xaxis.set_major_locator(LogLocator(subs=steps) if high > 5 * low else even)
    ax.xaxis.set_major_formatter("{x:g}")
    ax.minorticks_off()


def _rows(fits: Mapping[str, Model], show: Mapping[str, str] | None) -> dict[str, str]:
    """The words for each coefficient to draw."""
    words = checked_labels(show, coefficient_names(fits))
    samples = [fit.sample for fit in fits.values()]
    constants = {name for each in samples for name in compress(each.names, each.intercept)}
    chosen = [name for name in words if name not in constants] if show is None else list(show)
    if not chosen:
        raise DataError("There is no slope to draw. Name a coefficient in show={...}.")
    return {name: words[name] for name in chosen}


def tail_plot(test: TTest | JointTest, ax: Axes | None = None, level: float = 0.95) -> Axes:
    """The statistic's distribution under the null, its rejection region, and the observed value."""
    from scipy import stats  # imported late: it is slow to load

    require_level(level)
    two_sided = isinstance(test, TTest)
    null: Any
    if isinstance(test, TTest):
        symbol, null = t_or_z(test.df), stats.t(test.df)
    elif isinstance(test, FTest):
        symbol, null = "F", stats.f(*test.df)
    elif isinstance(test, ChiSquaredTest):
        symbol, null = "χ²", stats.chi2(test.df)
    else:
        raise DataError("tail_plot needs the result of a t-test, a z-test, an F-test or a χ² test.")
    critical = null.isf((1 - level) / (1 + two_sided))
    near = np.linspace(-1 if two_sided else 1 / 300, 1, 1000) * 1.7 * max(critical, 1)
    far = near * max(1, 1.2 * abs(test.statistic) / near[-1])  # out to the observed value
    x = np.union1d(near, far)
    with styled_axes(ax) as ax:
        ax.plot(x, null.pdf(x), color=BLUE)
        label = f"rejection region, beyond {'±' if two_sided else ''}{critical:.3g}"
        ax.fill_between(
            x, null.pdf(x), where=abs(x) >= critical, color=GREY, alpha=0.5, label=label
        )
        observed = f"observed {symbol} = {test.statistic:.3g}".replace("-", "−")
        ax.axvline(test.statistic, ymax=0.55, color=RED, label=observed)
        ax.set(xlabel=f"{symbol}, if the null hypothesis is true", ylabel="Density")
        ax.set_ylim(0, 1.3 * null.pdf(x).max())
        ax.legend(loc="upper right")
    return ax
