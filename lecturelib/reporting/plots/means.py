"""Adjusted means as a picture."""

import numpy as np
from matplotlib.axes import Axes

from lecturelib.foundations.errors import DataError
from lecturelib.model.interface import Model
from lecturelib.reporting.plots.adjusted_plots import LOOKS
from lecturelib.reporting.plots.style import RED, plain, styled_axes
from lecturelib.statistics.comparisons.means import Grid, adjusted_means
from lecturelib.statistics.predictors import Case, case_label, value_label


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
    grid = Grid.of(fit, group, by, at)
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
        ax.set_xticks(places, [plain(value_label(each)) for each in grid.levels])
        kind = f"adjusted {fit.scale.mean}" if grid.held or grid.averaged else fit.scale.mean
        ylabel = f"{plain(fit.sample.outcome)}: {kind} and {100 * level:g}% CI"
        ax.set(xlabel=plain(group), ylabel=ylabel, xlim=(-0.5, places[-1] + 0.5))
        if grid.chosen:
            ax.legend(handlelength=3, loc="upper left", bbox_to_anchor=(1, 1))
    return ax
