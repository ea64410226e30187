"""What `diagnose` draws and says, for each family of models.

A check can find trouble. It cannot show that there is none, and no sentence here says that it does.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from lecturelib.foundations.errors import row_listing
from lecturelib.model.interface import Model
from lecturelib.reporting.plots.diagnostic_plots import LARGE_COOK
from lecturelib.reporting.writing.rounding import p_text

ALPHA = 0.05
CHECK_ROWS = "Check the records, and compare fits with and without."
NO_PROOF = "Finding no evidence against an assumption does not show that it holds."


class Checks(NamedTuple):
    """By topic, the functions that draw a fit and those that describe it. Then a last remark."""

    panels: Mapping[str, Callable[[Any, Axes], Axes]]
    readings: Mapping[str, Callable[[Any], str]]
    remark: str


def p_words(p_value: float) -> str:
    """A p-value inside a sentence."""
    return f"p {p_text(p_value)}".replace(".", "0.")


def bend_words(p_value: float, added: str) -> str:
    """What it shows to add a square to the model."""
    evidence = f"(adding {added} gives {p_words(p_value)})"
    if p_value < ALPHA:
        return f"The residuals bend {evidence}. Try a squared term, a log or an interaction."
    return f"No clear evidence of a simple bend {evidence}. Plot against each predictor too."


def spread_words(fit: Model, p_value: float, test: str, advice: str) -> str:
    """What a test of constant spread shows. A log is offered only where one could be taken."""
    evidence = f"with the predictors ({test} {p_words(p_value)})"
    if p_value >= ALPHA:
        return f"No clear evidence that the spread changes {evidence}."
    untransformed = fit.sample.outcome.strip("`") in fit.sample.source
    log = " A log of the outcome may make it even." if untransformed and fit.y.min() > 0 else ""
    return f"The spread changes {evidence}. {advice}{log}"


def row_words(distance: "pd.Series[float]", flags: Mapping[str, Any], advice: str) -> str:
    """The largest Cook's distance, and the rows that it or one of the other flags picks out."""
    worst = row_listing([distance.idxmax()])
    largest = f"The largest Cook's distance is {distance.max():.3g}, in {worst}."
    pulls = {f"Pulling hard on the fit (distance above {LARGE_COOK})": distance > LARGE_COOK}
    found = [
        f"{flag}: {row_listing(distance.index[rows])}."
        for flag, rows in {**pulls, **flags}.items()
        if rows.any()
    ]
    if not found:
        return f"{largest} No row stands out alone, though a group could."
    return " ".join([largest, *found, CHECK_ROWS, advice])
