"""Open and close an interaction's two lines, and measure the gap between them at any age."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.linear.ols import ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, RED
from lecturelib.reporting.writing.rounding import fixed

AGE = Axis("Age in 1971 (years)", -2, 78)
ENDS = np.array([0, 75])
MEN = Look("line", BLUE, 2, "men"), Look("dot", BLUE, 5, opacity=0.6)
WOMEN = Look("dashes", RED, 2, "women"), Look("square", RED, 4.5, opacity=0.6)
GAP = Look("line", "black", 2.5, "gap")


def two_lines() -> Explorable:
    """Blood pressure against age for each sex, with the product's coefficient set by the reader.

    The other three coefficients are fitted, given that one. The points are means of age bands.
    """
    people = load("nhefs").dropna(subset="sbp")
    estimate = float(ols("sbp ~ age * sex", people).b[-1])
    products = [estimate * i / 4 for i in range(-4, 9)]
    bands = people.groupby(["sex", people["age"] // 5])[["age", "sbp"]].mean()
    return Explorable(
        "Blood pressure against age, with a rising line for each sex and a bar for the gap between "
        "them. Unless the lines are parallel, the gap depends on the age.",
        AGE,
        Axis("Systolic pressure (mmHg)", 70, 160),
        [Slider("Interaction b₃", products, fixed), Slider("Compare at age", range(0, 76, 5))],
        partial(_state, bands, cache(partial(_other_coefficients, people))),
        stills=((estimate, 0), (0, 45)),
    )


def _other_coefficients(people: pd.DataFrame, b3: float) -> Array:
    rest = people["sbp"] - b3 * people["age"] * people["sex"]
    return ols("rest ~ age + sex", people.assign(rest=rest)).b


def _state(bands: pd.DataFrame, others: Callable[[float], Array], b3: float, age: int) -> State:
    b0, b1, b2 = others(b3)
    marks = []
    for sex, (line, points) in enumerate([MEN, WOMEN]):
        marks.append(mark(points, *bands.xs(sex).to_numpy().T))
        marks.append(mark(line, ENDS, b0 + b2 * sex + (b1 + b3 * sex) * ENDS))
    man, gap = b0 + b1 * age, b2 + b3 * age
    readouts = {
        "Men's slope": fixed(b1, 2),
        "Women's slope": fixed(b1 + b3, 2),
        "Women minus men": f"{fixed(gap, 1)} mmHg",
    }
    return State([*marks, mark(GAP, age, [man, man + gap])], readouts)
