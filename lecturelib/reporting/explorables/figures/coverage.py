"""Run a study again and again, and watch its confidence intervals cover the true slope."""

from functools import partial

import numpy as np

from lecturelib.foundations.columns import Array
from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.distributions import t_critical
from lecturelib.model.linear.ols import ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREEN, RED
from lecturelib.reporting.writing.rounding import fixed
from lecturelib.statistics.resampling.simulation import simulate

STUDIES, INTERCEPT, SLOPE, SIGMA = 100, 110, -2.4, 18
STUDY = Axis("Simulated study", 0, STUDIES + 1)
TRUTH = Look("dashes", GREEN, 1.5, "true slope")
COVERS = Look("line", BLUE, 0.8), Look("dot", BLUE, 2.5, "covers")
MISSES = Look("line", RED, 1.6), Look("square", RED, 5, "misses")


def sample_after_sample() -> Explorable:
    """The 95% intervals of simulated vitamin D studies, one study at a time."""
    X = ols("vitd ~ bmi", load("vitamin_d")).X
    runs = simulate(X, [INTERCEPT, SLOPE], SIGMA, runs=STUDIES, seed=4)
    b1 = runs.estimates["bmi"].to_numpy()
    margin = t_critical(0.95, runs.df_residual) * runs.std_errors["bmi"].to_numpy()
    intervals = np.transpose([b1 - margin, b1 + margin])
    return Explorable(
        "Vertical intervals side by side, one for each study so far. They are scattered around a "
        "dashed line at the true slope, and all but a few cross it.",
        STUDY,
        Axis("Slope (nmol/l per kg/m²)", -6, 1.5),
        [Slider("Studies", range(1, STUDIES + 1))],
        partial(_state, b1, intervals, runs.covers()["bmi"].to_numpy()),
        stills=((20,), (STUDIES,)),
    )


def _state(b1: Array, intervals: Array, covers: Array, count: int) -> State:
    hits, misses = np.flatnonzero(covers[:count]), np.flatnonzero(covers[:count] == 0)
    marks = [mark(TRUTH, [STUDY.low, STUDY.high], SLOPE)]
    for rows, (stick, point) in [(hits, COVERS), (misses, MISSES)]:
        marks += [mark(stick, rows[:, None] + 1, intervals[rows]), mark(point, rows + 1, b1[rows])]
    low, high = intervals[count - 1]
    readouts = {
        "Latest interval": f"{fixed(low, 2)} to {fixed(high, 2)}",
        "Covering so far": f"{len(hits)} of {count}",
    }
    return State(marks, readouts)
