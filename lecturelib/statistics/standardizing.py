"""Slopes in standard deviations, and the way back from a correlation to a line."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import MAGNITUDE_LIMIT
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.linear.fit import Fit, require_fit
from lecturelib.statistics.arguments import one_number


@dataclass(frozen=True, repr=False)
class Line(Result):
    """The least-squares line of y on x."""

    intercept: float
    slope: float

    def summary(self) -> Table:
        """The two coefficients."""
        values = {"intercept": self.intercept, "slope": self.slope}
        return Table.of_row("y ~ x", values, "The line from means, SDs and r")


def line_from_summary(*, x_mean: float, x_sd: float, y_mean: float, y_sd: float, r: float) -> Line:
    """The least-squares line of y on x, from the five numbers that a paper usually prints.

    b₁ = r·s_y/s_x, and b₀ = ȳ - b₁x̄.

    >>> line_from_summary(x_mean=170, x_sd=8, y_mean=65, y_sd=12, r=0.5).slope
    0.75
    """
    given = {"x_mean": x_mean, "x_sd": x_sd, "y_mean": y_mean, "y_sd": y_sd, "r": r}
    x_mean, x_sd, y_mean, y_sd, r = (one_number(value, name) for name, value in given.items())
    if not -1 <= r <= 1:
        raise DataError(f"A correlation lies between -1 and 1; got r = {r:g}.")
    if not all(1 / MAGNITUDE_LIMIT <= sd <= MAGNITUDE_LIMIT for sd in (x_sd, y_sd)):
        raise DataError(
            f"Each standard deviation must be positive, from {1 / MAGNITUDE_LIMIT:.0e} to "
            f"{MAGNITUDE_LIMIT:.0e}; got {x_sd:g} and {y_sd:g}."
        )
    slope = r * y_sd / x_sd
    return Line(intercept=y_mean - slope * x_mean, slope=slope)


def standardized_coefficients(fit: Fit) -> Table:
    """A row per slope: its estimate b, and b·s_x/s_y, the same in standard deviations.

    With one predictor this is Pearson's r. A weighted fit uses weighted standard deviations.
    """
    slopes = ~require_fit(fit, "Standardising").sample.intercept
    if slopes.all() or not slopes.any():
        raise DataError("Standardised coefficients need a model with an intercept and a predictor.")
    b = fit.b
    root_sxx = np.linalg.norm(fit.solution.R, axis=0)  # R's columns are as long as the centred X's
    columns = {"estimate": b, "standardized": b * root_sxx / np.sqrt(fit.sst)}
    note = "standardized: SDs of the outcome per SD of that column of the design matrix."
    frame = pd.DataFrame(columns, list(fit.sample.names))[slopes]
    return Table.of(frame, fit.formula, [note, *fit.conventions()])
