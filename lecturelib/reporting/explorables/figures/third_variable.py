"""A slope that depends on a third variable: an interaction, and selection on a collider."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import Array
from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.linear.ols import ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREEN, GREY, RED
from lecturelib.reporting.writing.rounding import fixed

AGE = Axis("Age in 1971 (years)", -2, 78)
AGES = np.array([0, 75])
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
        partial(_interaction_state, bands, cache(partial(_other_coefficients, people))),
        stills=((estimate, 0), (0, 45)),
    )


def _other_coefficients(people: pd.DataFrame, b3: float) -> Array:
    rest = people["sbp"] - b3 * people["age"] * people["sex"]
    return ols("rest ~ age + sex", people.assign(rest=rest)).b


def _interaction_state(
    bands: pd.DataFrame, others: Callable[[float], Array], b3: float, age: int
) -> State:
    b0, b1, b2 = others(b3)
    marks = []
    for sex, (line, points) in enumerate([MEN, WOMEN]):
        marks.append(mark(points, *bands.xs(sex).to_numpy().T))
        marks.append(mark(line, AGES, b0 + b2 * sex + (b1 + b3 * sex) * AGES))
    man, gap = b0 + b1 * age, b2 + b3 * age
    readouts = {
        "Men's slope": fixed(b1, 2),
        "Women's slope": fixed(b1 + b3, 2),
        "Women minus men": f"{fixed(gap, 1)} mmHg",
    }
    return State([*marks, mark(GAP, age, [man, man + gap])], readouts)


ACCEPTED = Look("dot", BLUE, 4, "accepted", opacity=0.8)
REFUSED = Look("square", GREY, 2.5, "refused", opacity=0.35)
TRUTH = Look("dashes", GREEN, 2, "true effect: none")
LINE = Look("line", RED, 2, "fit to the accepted")
HOURS = np.array([1, 9])


def choosing_the_fittest() -> Explorable:
    """400 constructed people whose exercise does nothing to their blood pressure.

    Both affect their fitness, and a club accepts the share of them who are fittest.
    """
    exercise, pressure, luck = np.random.default_rng(20).standard_normal((3, 400))
    people = pd.DataFrame({"exercise": 5 + 1.5 * exercise, "pressure": 130 + 10 * pressure})
    fittest_first = people.iloc[np.argsort(pressure - exercise + 0.3 * luck)]
    return Explorable(
        "Blood pressure against exercise, in a shapeless cloud. As the club accepts fewer people, "
        "only the lower right of the cloud is kept, and the line through that part rises.",
        Axis("Exercise (hours a week)", 0, 10),
        Axis("Blood pressure (mmHg)", 90, 170),
        [Slider("The club accepts", range(100, 0, -10), lambda percent: f"{percent}%")],
        partial(_collider_state, fittest_first),
        stills=((100,), (30,)),
    )


def _collider_state(people: pd.DataFrame, percent: int) -> State:
    count = len(people) * percent // 100
    accepted, refused = people.iloc[:count], people.iloc[count:]
    fit = ols("pressure ~ exercise", accepted)
    slope = fit.coefficients.loc["exercise"].to_dict()
    marks = [
        mark(REFUSED, refused["exercise"], refused["pressure"]),
        mark(ACCEPTED, accepted["exercise"], accepted["pressure"]),
        mark(TRUTH, HOURS, 130),
        mark(LINE, HOURS, fit.b[0] + fit.b[1] * HOURS),
    ]
    readouts = {
        "Slope": f"{fixed(slope['estimate'], 1)} mmHg per hour",
        "Its interval": f"{fixed(slope['ci_low'], 1)} to {fixed(slope['ci_high'], 1)}",
    }
    return State(marks, readouts)
