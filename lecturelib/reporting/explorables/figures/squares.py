"""Tilt a line through the means, and watch the squared residuals."""

from functools import partial

import numpy as np

from lecturelib.foundations.columns import Array
from lecturelib.foundations.datasets.catalogue import load
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import ASPECT, Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREY, RED
from lecturelib.reporting.writing.rounding import fixed

BMI, VITAMIN_D = Axis("BMI (kg/m²)", 15, 41), Axis("Vitamin D (nmol/l)", 0, 120)
WOMEN = Look("dot", BLUE, 5, "woman")
LINE = Look("line", RED, 2, "line through the means")
SQUARES = Look("area", GREY, 0.5, "squared residual", opacity=0.7)


def tilting_line() -> Explorable:
    """Lines of every slope through the vitamin D data, with a square on each residual."""
    women = load("vitamin_d")
    return Explorable(
        "Vitamin D against BMI, with a line and a square on each residual. The squares are "
        "smallest in total when the line falls with the points.",
        BMI,
        VITAMIN_D,
        [Slider("Slope", [tenths / 10 for tenths in range(-50, 11)], lambda b1: fixed(b1, 1))],
        partial(_state, women["bmi"].to_numpy(), women["vitd"].to_numpy()),
        stills=((0,), (-2.4,)),
    )


def _state(x: Array, y: Array, slope: float) -> State:
    intercept = y.mean() - slope * x.mean()
    fitted, ends = intercept + slope * x, np.array([BMI.low, BMI.high])
    e = y - fitted
    far = x + _as_wide_as(e)
    squares = mark(SQUARES, np.transpose([x, x, far, far]), np.transpose([fitted, y, y, fitted]))
    return State(
        [squares, mark(WOMEN, x, y), mark(LINE, ends, intercept + slope * ends)],
        {"Intercept": fixed(intercept, 1), "SSE": fixed(e @ e, 0)},
    )


def _as_wide_as(height: Array) -> Array:
    """The distance in BMI that looks as long as this distance in vitamin D."""
    return height * ASPECT * (BMI.high - BMI.low) / (VITAMIN_D.high - VITAMIN_D.low)
