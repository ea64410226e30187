"""Move one point, and watch its pull on the line and on two correlations."""

from functools import partial

import numpy as np

from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.linear.fit import Fit
from lecturelib.model.linear.ols import least_squares, ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREY, RED
from lecturelib.reporting.writing.rounding import fixed
from lecturelib.statistics.correlation.two_columns import correlation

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
        partial(_state, ols("weight ~ height", people)),
        stills=((170, 40), (230, 40)),
    )


def _state(without: Fit, height: int, weight: int) -> State:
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
