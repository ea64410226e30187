"""Make a curve more flexible, and watch it chase the few points that it is fitted to."""

from functools import partial

import numpy as np
import pandas as pd

from lecturelib.foundations.datasets.catalogue import load
from lecturelib.model.linear.fit import Fit
from lecturelib.model.linear.ols import ols
from lecturelib.reporting.explorables.explorable import Explorable
from lecturelib.reporting.explorables.scene import Axis, Look, Mark, Slider, State, mark
from lecturelib.reporting.plots.style import BLUE, GREY, RED
from lecturelib.reporting.writing.rounding import fixed

MEN = Look("dot", BLUE, 6, "20 men in the fit"), Look("dot", GREY, 2.5, "other men", 0.5)
CHILDREN = Look("dot", BLUE, 5.5, "40 in the fit"), Look("dot", GREY, 2.5, "other children", 0.5)
POLYNOMIAL, SPLINE = Look("line", RED, 2, "polynomial"), Look("line", RED, 2, "spline")
KNOTS = Look("line", "black", 1, "knots")


def rising_degree() -> Explorable:
    """Polynomials fitted to 20 men, and tried on the others within their range of BMI."""
    men = load("saheart").rename(columns={"obesity": "x", "adiposity": "y"})
    return Explorable(
        "Body fat against BMI, with a curve fitted to 20 men. As its degree rises, the curve "
        "bends towards single points and swings away from the cloud of the other men.",
        Axis("BMI (kg/m²)", 18, 38),
        Axis("Body fat (%)", 0, 50),
        [Slider("Degree", range(1, 11))],
        partial(_polynomial_state, *_split(men, 20, seed=1)),
        stills=((2,), (10,)),
    )


def adding_knots() -> Explorable:
    """Splines fitted to 40 children, and tried on the others within their range of age."""
    urine = load("gag_urine")
    children = pd.DataFrame({"x": urine["Age"], "y": np.log(urine["GAG"])})
    return Explorable(
        "The logarithm of GAG against age, with a spline fitted to 40 children. With a few "
        "columns it follows the cloud of all the children. With many it bends towards single ones.",
        Axis("Age (years)", -0.5, 18),
        Axis("ln GAG", 0, 4.5),
        [Slider("Columns of the spline", [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20])],
        partial(_spline_state, *_split(children, 40, seed=6)),
        stills=((3,), (20,)),
    )


def _split(rows: pd.DataFrame, size: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Some rows chosen at random, and the others within their range of x."""
    chosen = rows.sample(size, random_state=seed)
    inside = rows["x"].between(chosen["x"].min(), chosen["x"].max())
    return chosen, rows[inside].drop(chosen.index)


def _polynomial_state(chosen: pd.DataFrame, others: pd.DataFrame, degree: int) -> State:
    powers = [f"I(scale(x) ** {power})" for power in range(1, degree + 1)]
    fit = ols(f"y ~ {' + '.join(powers)}", chosen)
    misses = others["y"] - fit.predict(others)["fitted"]
    readouts = {
        "R² for the 20": fixed(fit.r_squared, 3),
        "Others' mean miss": f"{fixed(abs(misses).mean(), 1)} points",
    }
    return State(_marks(fit, others, *MEN, POLYNOMIAL), readouts)


def _spline_state(chosen: pd.DataFrame, others: pd.DataFrame, df: int) -> State:
    fit = ols(f"y ~ spline(x, {df})", chosen)
    assert fit.sample.design is not None
    (knots,) = fit.sample.design.learnt.values()
    misses = others["y"] - fit.predict(others)["fitted"]
    readouts = {
        "RMSE for the 40": fixed(np.sqrt(fit.sse / fit.n), 2),
        "RMSE for the others": fixed(np.sqrt(np.mean(misses**2)), 2),
    }
    ticks = mark(KNOTS, knots[:, None], [0, 0.25])
    return State([*_marks(fit, others, *CHILDREN, SPLINE), ticks], readouts)


def _marks(fit: Fit, others: pd.DataFrame, dots: Look, faint: Look, curve: Look) -> list[Mark]:
    x = fit.data["x"]
    grid = np.linspace(x.min(), x.max(), 400)
    return [
        mark(faint, others["x"], others["y"]),
        mark(dots, x, fit.y),
        mark(curve, grid, fit.predict({"x": grid})["fitted"]),
    ]
