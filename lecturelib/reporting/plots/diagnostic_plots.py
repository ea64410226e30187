"""Pictures of a fit's residuals, each made to show one kind of trouble."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy import special

from lecturelib.foundations.columns import Array, column_of, read_numbers
from lecturelib.foundations.errors import DataError
from lecturelib.model.glm.fit import GeneralisedFit
from lecturelib.model.interface import Model
from lecturelib.model.linear.fit import Fit, require_fit
from lecturelib.model.mixed.fit import MixedFit
from lecturelib.reporting.plots.style import BLUE, GREY, RED, draw_points, plain, styled_axes

MOST_SLICES, ROWS_PER_SLICE = 8, 15
MOST_LABELS = 3
LARGE_COOK = 0.5


def residual_plot(fit: Model, ax: Axes | None = None, against: str | None = None) -> Axes:
    """Residuals against the fitted values, or against a numeric column of the data.

    The line joins their means in slices of about equally many points.
    """
    e, label = _residuals(fit)
    x = fit.mean_at(fit.sample.X) if against is None else _column(fit, against)
    known = ~np.isnan(x)
    with styled_axes(ax) as ax:
        ax.axhline(0, color=GREY, linewidth=1)
        _draw_with_means(ax, x[known], e[known])
        ax.set(xlabel=_fitted(fit) if against is None else plain(against), ylabel=label)
    return ax


def spread_plot(fit: Model, ax: Axes | None = None) -> Axes:
    """The size of each standardised residual against its fitted value, with means of slices."""
    cases = _cases(fit)
    with styled_axes(ax) as ax:
        _draw_with_means(ax, cases["fitted"].to_numpy(), abs(cases["standardized"].to_numpy()))
        fitted = "Fitted value" if isinstance(fit, MixedFit) else _fitted(fit)  # on the own line
        ax.set(xlabel=fitted, ylabel="|Standardised residual|", ylim=(0, None))
    return ax


def normal_quantiles(n: int) -> Array:
    """Where n sorted normal values are expected: the quantiles at 1/(n + 1), ..., n/(n + 1)."""
    return special.ndtri(np.arange(1, n + 1) / (n + 1))


def qq_plot(fit: Fit | MixedFit, ax: Axes | None = None) -> Axes:
    """Sorted standardised residuals against normal quantiles.

    Each point of a sorted normal sample falls inside the band 95% of the time.
    """
    if isinstance(fit, GeneralisedFit):
        raise DataError(f"A {fit.family} fit does not assume normal errors, so it has no Q–Q plot.")
    return draw_quantiles(_cases(fit)["standardized"].to_numpy(), ax)


def draw_quantiles(values: Array, ax: Axes | None) -> Axes:
    """The Q–Q plot of any values that should be standard normal."""
    ordered, n = np.sort(values), len(values)
    expected = normal_quantiles(n)
    lower_half = np.geomspace(1, (n + 1) / 2, 60).round().astype(int)
    ranks = np.union1d(lower_half, n + 1 - lower_half)
    band = special.ndtri(special.betaincinv(ranks, n + 1 - ranks, [[0.025], [0.975]]))
    with styled_axes(ax) as ax:
        ax.fill_between(expected[ranks - 1], *band, color=GREY, alpha=0.2, linewidth=0)
        ax.plot(expected[[0, -1]], expected[[0, -1]], color=GREY, linewidth=1)
        draw_points(ax, expected, ordered)
        ax.set(xlabel="Normal quantile", ylabel="Standardised residual")
    return ax


def influence_plot(fit: Model, ax: Axes | None = None) -> Axes:
    """Standardised residuals against leverage.

    Beyond the dashed curves Cook's distance exceeds 0.5. Up to three such rows are labelled, or
    else the one with the largest distance.
    """
    cases = _cases(
        fit if isinstance(fit, GeneralisedFit) else require_fit(fit, "An influence plot")
    )
    worst = cases.nlargest(MOST_LABELS, "cooks_distance")
    worst = worst.head(max(1, int((worst["cooks_distance"] > LARGE_COOK).sum())))
    right, top = min(1.0, 1.2 * cases["leverage"].max()), 1.25 * abs(cases["standardized"]).max()
    h = np.linspace(right / 200, right, 200)
    limit = np.sqrt(LARGE_COOK * fit.k * (1 - h) / h)
    with styled_axes(ax) as ax:
        ax.axhline(0, color=GREY, linewidth=1)
        draw_points(ax, cases["leverage"], cases["standardized"])
        ax.plot(h, limit, "--", h, -limit, "--", color=RED, linewidth=1.2)
        for row, x, y in worst[["leverage", "standardized"]].itertuples():
            dx, edge = (4, "left") if x < right / 2 else (-4, "right")  # towards the middle
            ax.annotate(f"row {plain(row)}", (x, y), (dx, 4), "data", "offset points", ha=edge)
        ax.set(xlabel="Leverage", ylabel="Standardised residual", xlim=(0, right), ylim=(-top, top))
    return ax


def order_plot(fit: Model, ax: Axes | None = None) -> Axes:
    """Residuals in the order of the rows, for data where that is an order in time or space."""
    e, label = _residuals(fit)
    position = np.flatnonzero(fit.sample.keep) + 1
    with styled_axes(ax) as ax:
        ax.axhline(0, color=GREY, linewidth=1)
        ax.plot(position, e, color=BLUE, linewidth=0.8, alpha=0.6)
        draw_points(ax, position, e)
        ax.set(xlabel="Position in the data", ylabel=label)
    return ax


def _fitted(fit: Model) -> str:
    if isinstance(fit, MixedFit):
        return "Fixed part"
    return f"Fitted {fit.scale.mean if fit.scale.link else 'value'}"


def _residuals(fit: Model) -> tuple[Array, str]:
    if isinstance(fit, GeneralisedFit):
        return fit.observations["pearson"].to_numpy(), "Pearson residual"
    if isinstance(fit, MixedFit):
        return fit.observations["residual"].to_numpy(), "Residual from own line"
    fit = require_fit(fit, "This plot")
    fit.require_tests()
    return (
        fit.weighted_residuals(),
        "Residual" if fit.sample.weights is None else "Residual × √weight",
    )


def _cases(fit: Model) -> pd.DataFrame:
    """The observations, less those of leverage 1, whose residual is zero whatever their error."""
    own = fit if isinstance(fit, GeneralisedFit | MixedFit) else require_fit(fit, "This plot")
    own.require_tests()
    cases = own.observations.dropna(subset="standardized")
    if cases.empty:
        raise DataError("The model fits every row exactly, so there are no residuals to plot.")
    return cases


def _column(fit: Model, name: str) -> Array:
    """A column of the data or of the design matrix, in the rows used."""
    table = fit.X if fit.sample.design is None else fit.data
    return read_numbers(column_of(table, name), name)


def _draw_with_means(ax: Axes, x: Array, y: Array) -> None:
    """Points, and a line through the means of slices. Equal values of x share a slice."""
    draw_points(ax, x, y)
    slices = min(MOST_SLICES, len(x) // ROWS_PER_SLICE)
    if slices >= 3:
        edges = np.quantile(x, np.arange(1, slices) / slices)
        means = pd.DataFrame({"x": x, "y": y}).groupby(np.searchsorted(edges, x)).mean()
        ax.plot(means["x"], means["y"], color=RED, linewidth=1.6, zorder=3)
