"""Add cases to a sample, and watch one band close while the other stays open."""

from functools import partial

import numpy as np
import pandas as pd

from lecturelib.model.linear.ols import ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, RED
from lecturelib.reporting.writing.rounding import fixed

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
        partial(_state, families),
        stills=((15,), (1500,)),
    )


def _state(families: pd.DataFrame, n: int) -> State:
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
