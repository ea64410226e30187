"""Keep only the fittest people, and watch a slope appear where there was none."""

from functools import partial

import numpy as np
import pandas as pd

from lecturelib.model.linear.ols import ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREEN, GREY, RED
from lecturelib.reporting.writing.rounding import fixed

ACCEPTED = Look("dot", BLUE, 4, "accepted", opacity=0.8)
REFUSED = Look("square", GREY, 2.5, "refused", opacity=0.35)
TRUTH = Look("dashes", GREEN, 2, "true effect: none")
LINE = Look("line", RED, 2, "fit to the accepted")
ENDS = np.array([1, 9])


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
        partial(_state, fittest_first),
        stills=((100,), (30,)),
    )


def _state(people: pd.DataFrame, percent: int) -> State:
    count = len(people) * percent // 100
    accepted, refused = people.iloc[:count], people.iloc[count:]
    fit = ols("pressure ~ exercise", accepted)
    slope = fit.coefficients.loc["exercise"].to_dict()
    marks = [
        mark(REFUSED, refused["exercise"], refused["pressure"]),
        mark(ACCEPTED, accepted["exercise"], accepted["pressure"]),
        mark(TRUTH, ENDS, 130),
        mark(LINE, ENDS, fit.b[0] + fit.b[1] * ENDS),
    ]
    readouts = {
        "Slope": f"{fixed(slope['estimate'], 1)} mmHg per hour",
        "Its interval": f"{fixed(slope['ci_low'], 1)} to {fixed(slope['ci_high'], 1)}",
    }
    return State(marks, readouts)
