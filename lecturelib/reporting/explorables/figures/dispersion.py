"""Let people differ in their rates, and watch their counts spread beyond the Poisson's."""

import numpy as np
from scipy import special

from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, RED
from lecturelib.reporting.writing.rounding import fixed

MEAN, COUNTS = 10, np.arange(36)
POISSON = Look("line", RED, 1.5, "Poisson: all have the same rate")
MIXED = Look("dot", BLUE, 5, "people differ in their rates")


def unequal_rates() -> Explorable:
    """Counts with a mean of 10, from people whose own rates follow a gamma distribution."""
    return Explorable(
        "The share of people with each count from 0 to 35. As their rates differ more, the points "
        "flatten and spread far beyond the Poisson curve with the same mean.",
        Axis("Events in one person", -1, 36),
        Axis("People (%)", 0, 14),
        [Slider("SD of the rates", [0.5, *range(1, 11)], lambda sd: f"{sd:g}")],
        _state,
        stills=((1,), (7,)),
    )


def _state(sd: float) -> State:
    from scipy import stats  # imported late: it is slow to load

    dispersion = 1 + sd**2 / MEAN
    shares = stats.nbinom.pmf(COUNTS, (MEAN / sd) ** 2, 1 / dispersion)
    false_alarms = 2 * special.ndtr(special.ndtri(0.025) / np.sqrt(dispersion))
    poisson = stats.poisson.pmf(COUNTS, MEAN)
    return State(
        [mark(POISSON, COUNTS, 100 * poisson), mark(MIXED, COUNTS, 100 * shares)],
        {"Variance ÷ mean": fixed(dispersion), "False alarms": f"{false_alarms:.0%}"},
    )
