"""What decides a line: the squares of all the residuals, and the pull of a single point."""

from functools import partial

import numpy as np

from lecturelib.foundations.columns import Array
from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.linear.fit import Fit
from lecturelib.model.linear.ols import least_squares, ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import ASPECT, Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREY, RED
from lecturelib.reporting.writing.rounding import fixed
from lecturelib.statistics.correlation.two_columns import correlation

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
        partial(_squares_state, women["bmi"].to_numpy(), women["vitd"].to_numpy()),
        stills=((0,), (-2.4,)),
    )


def _squares_state(x: Array, y: Array, slope: float) -> State:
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


HEIGHT = Axis("Height (cm)", 145, 235)
ENDS = np.array([HEIGHT.low, HEIGHT.high])
PEOPLE = Look("dot", BLUE, 5)
MOVED = Look("square", "black", 7, "extra point")
WITH, WITHOUT = Look("line", RED, 2, "line with it"), Look("dashes", GREY, 1.5, "line without it")


def moving_point() -> Explorable:
    """Fifteen people from Davis's study, and a constructed sixteenth whom the reader moves."""
    people = load("davis_height_weight").drop(index=11).head(15)  # row 11 was mistyped
    return Explorable(
        "Weight against height for 15 people and an extra point. The point tilts the line most "
        "when it is far from the others in height and off their trend in weight.",
        HEIGHT,
        Axis("Weight (kg)", 30, 130),
        [
            Slider("Its height", range(150, 231, 10), "{} cm".format),
            Slider("Its weight", range(40, 121, 10), "{} kg".format),
        ],
        partial(_leverage_state, ols("weight ~ height", people)),
        stills=((170, 40), (230, 40)),
    )


def _leverage_state(without: Fit, height: int, weight: int) -> State:
    x, y = np.append(without.data["height"], height), np.append(without.y, weight)
    fit = least_squares(np.vander(x, 2, increasing=True), y)
    marks = [
        mark(PEOPLE, x[:-1], y[:-1]),
        mark(MOVED, height, weight),
        mark(WITH, ENDS, fit.b[0] + fit.b[1] * ENDS),
        mark(WITHOUT, ENDS, without.b[0] + without.b[1] * ENDS),
    ]
    case = fit.observations.iloc[-1]
    values = {
        "Leverage": case["leverage"],
        "Cook's distance": case["cooks_distance"],
        "Pearson's r": correlation(x, y).estimate,
        "Spearman's coefficient": correlation(x, y, "spearman").estimate,
    }
    return State(marks, {name: fixed(value, 2) for name, value in values.items()})
