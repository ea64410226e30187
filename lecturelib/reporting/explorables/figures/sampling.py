"""What more studies and larger samples do: to intervals, to bands and to power."""

from functools import partial

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.distributions import t_critical
from lecturelib.model.linear.ols import ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREEN, GREY, RED
from lecturelib.reporting.writing.rounding import fixed
from lecturelib.statistics.planning import power_of_means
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
        partial(_coverage_state, b1, intervals, runs.covers()["bmi"].to_numpy()),
        stills=((20,), (STUDIES,)),
    )


def _coverage_state(b1: Array, intervals: Array, covers: Array, count: int) -> State:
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


SIZES = [10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500]
PARENTS = Axis("Mid-parent height (inches)", 63, 75)
GRID = np.linspace(PARENTS.low, PARENTS.high, 49)
COUPLE = 72  # the mid-parent height at which the bands are measured
LINE = Look("line", RED, 1.2, "fitted line")
CONFIDENCE = Look("area", RED, 0.5, "95% confidence band")
PREDICTION = Look("dashes", RED, 1.2, "95% prediction band")


def growing_sample() -> Explorable:
    """Both bands for more and more simulated families, whose model is close to Galton's."""
    rng = np.random.default_rng(5)
    parents = rng.uniform(64, 74, max(SIZES))
    families = pd.DataFrame({"parents": parents, "child": rng.normal(20 + 0.71 * parents, 2.3)})
    return Explorable(
        "Child's height against mid-parent height. As families are added, a shaded band closes in "
        "on the line, while two dashed limits stay far apart.",
        PARENTS,
        Axis("Child's height (inches)", 55, 85),
        [Slider("Families", SIZES, lambda n: fixed(n, 0))],
        partial(_bands_state, families),
        stills=((15,), (1500,)),
    )


def _bands_state(families: pd.DataFrame, n: int) -> State:
    sample = families.head(n)
    limits = ols("child ~ parents", sample).predict({"parents": GRID}).set_index(GRID)
    points = Look("dot", BLUE, 5) if n <= 100 else Look("dot", BLUE, 3, opacity=0.3)
    marks = [
        mark(points, sample["parents"], sample["child"]),
        mark(CONFIDENCE, [*GRID, *GRID[::-1]], [*limits["ci_low"], *limits["ci_high"].iloc[::-1]]),
        mark(PREDICTION, GRID, limits[["pi_low", "pi_high"]].T),
        mark(LINE, GRID, limits["fitted"]),
    ]
    margins = limits.sub(limits["fitted"], axis="index").loc[COUPLE]
    readouts = {
        f"Mean at {COUPLE} inches": f"± {margins['ci_high']:.2f}",
        f"One child at {COUPLE} inches": f"± {margins['pi_high']:.2f}",
    }
    return State(marks, readouts)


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
        _power_state,
        stills=((10, 2), (50, 2)),
    )


def _power_state(n: int, difference: int) -> State:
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
