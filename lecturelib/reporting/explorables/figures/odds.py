"""Slide one odds ratio along the logistic curve, and watch the risk ratio change."""

import numpy as np
from scipy import special

from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREY, RED
from lecturelib.reporting.writing.rounding import fixed

LOG_ODDS = Axis("Log odds", -6.5, 5)
GRID = np.linspace(LOG_ODDS.low, LOG_ODDS.high, 47)
PERCENTS = [1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90]
CURVE = Look("line", GREY, 1.2, "logistic curve")
STEP = Look("dashes", RED, 1.2, "the step, across and up")
FIRST = Look("dot", BLUE, 8, "first group")
SECOND = Look("square", RED, 8, "second group")


def same_odds_ratio() -> Explorable:
    """Two groups on the logistic curve, whose log odds lie a chosen distance apart."""
    return Explorable(
        "Risk against log odds, an S-shaped curve, with two groups marked on it. The same step "
        "across gives a small rise near either end and a large one in the middle.",
        LOG_ODDS,
        Axis("Risk (%)", 0, 100),
        [
            Slider("First risk", PERCENTS, lambda percent: f"{percent}%"),
            Slider("Odds ratio", [0.2, 0.5, 1, 2, 3, 5, 10], lambda ratio: f"{ratio:g}"),
        ],
        _state,
        stills=((2, 3), (50, 3)),
    )


def _state(percent: int, odds_ratio: float) -> State:
    left = special.logit(percent / 100)
    right = left + np.log(odds_ratio)
    second = 100 * special.expit(right)
    marks = [
        mark(CURVE, GRID, 100 * special.expit(GRID)),
        mark(STEP, [left, right, right], [percent, percent, second]),
        mark(FIRST, left, percent),
        mark(SECOND, right, second),
    ]
    readouts = {"Second risk": f"{fixed(second, 1)}%", "Risk ratio": fixed(second / percent)}
    return State(marks, readouts)
