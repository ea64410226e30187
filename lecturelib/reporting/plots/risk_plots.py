"""Pictures of how well a logistic fit predicts."""

from typing import Any

from matplotlib.axes import Axes

from lecturelib.model.interface import Model
from lecturelib.reporting.plots.style import BLUE, GREY, styled_axes
from lecturelib.statistics.validation.risks import calibration, roc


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
