"""Change a planned experiment, and watch its estimates move past the critical value."""

import numpy as np

from lecturelib.foundations.columns import Array
from lecturelib.model.distributions import t_critical
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import GREEN, GREY
from lecturelib.statistics.planning import power_of_means

SD = 3
DIFFERENCE = Axis("Estimated difference (points)", -4, 7)
NULL = Look("dashes", GREY, 1.2, "if there is no effect")
TRUE = Look("line", GREEN, 1.5, "if the effect is real")
FOUND = Look("area", GREEN, 0.5, "significant at 5%")


def gaining_power() -> Explorable:
    """The estimates of experiments with two groups and an SD of 3, with and without an effect."""
    return Explorable(
        "Two bell curves, centred on zero and on the true difference. As the groups grow, both get "
        "narrower, and the shaded part of the second grows until it is nearly all of it.",
        DIFFERENCE,
        Axis("Density", 0, 1),
        [
            Slider("Cases in each group", [10, 15, 22, 30, 37, 50, 70, 100]),
            Slider("True difference (points)", [1, 2, 3]),
        ],
        _state,
        stills=((10, 2), (50, 2)),
    )


def _state(n: int, difference: int) -> State:
    se = SD * np.sqrt(2 / n)
    critical = t_critical(0.95, 2 * n - 2) * se
    grid = np.linspace(DIFFERENCE.low, DIFFERENCE.high, 133)
    tails = np.linspace([-critical, critical], [DIFFERENCE.low, DIFFERENCE.high], 70).T
    heights = np.pad(_bell(tails, difference, se), ((0, 0), (1, 1)))  # down to the axis
    marks = [
        mark(NULL, grid, _bell(grid, 0, se)),
        mark(TRUE, grid, _bell(grid, difference, se)),
        mark(FOUND, np.pad(tails, ((0, 0), (1, 1)), "edge"), heights),
    ]
    power = power_of_means(n, difference / SD, 0.05)
    shown = f"{power:.0%}" if power < 0.995 else "over 99%"
    return State(marks, {"Standard error": f"{se:.2f}", "Power": shown})


def _bell(x: Array, centre: float, se: float) -> Array:
    return np.asarray(np.exp(-(((x - centre) / se) ** 2) / 2) / (se * np.sqrt(2 * np.pi)))
