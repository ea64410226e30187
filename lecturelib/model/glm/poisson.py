"""Poisson regression, for counts and rates."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from lecturelib.foundations.columns import require_frame
from lecturelib.foundations.errors import instead_of
from lecturelib.model.formula.parsing import parse_formula
from lecturelib.model.glm.distributions import Poisson
from lecturelib.model.glm.fit import GeneralisedFit
from lecturelib.model.glm.outcomes import count_sample, read_dispersion
from lecturelib.model.interface import Scale


@dataclass(frozen=True, repr=False, eq=False)
class PoissonFit(GeneralisedFit):
    """A fitted Poisson regression, as `poisson` returns it."""

    unit: str  # what the rate is counted per

    family = "Poisson"
    distribution = Poisson()

    @property
    def scale(self) -> Scale:
        """Rates, log rates and rate ratios."""
        return Scale("rate", "log rate", "rate ratio", "RR")

    @property
    def mean_name(self) -> str:
        """The count, and what it is counted per."""
        return f"{self.sample.outcome} per {self.unit}"

    def meaning(self) -> str:
        """What the rate is."""
        return f"Poisson regression; the rate is {self.mean_name}."


@instead_of(
    cluster="Do not just leave it out, since the rows must be independent. Add up each cluster's "
    "counts and exposures, and fit the totals on the predictors that its rows share. For a "
    "predictor that changes inside a cluster, use glmer in R's lme4.",
    errors="It estimates the dispersion, which allows for counts that vary more than expected.",
    weights="If some rows were observed for longer, give each row's time as exposure=.",
    offset="Give the exposure itself, not its log, as exposure=.",
    trials="For a count out of a total, use ll.logistic.",
)
def poisson(
    formula: str, data: pd.DataFrame, *, exposure: Any = None, dispersion: float | None = None
) -> PoissonFit:
    """Fit ln(rate) = Xβ to counts. Rows with missing values are left out and counted.

    Parameters
    ----------
    formula
        As for `ols`. The outcome is a count.
    exposure
        How long or how much was observed: a column's name, or a positive number for each row.
        Do not take its log. Without it, every row counts as one unit.
    dispersion
        The variance of a count over its mean. It is estimated, with t- and F-tests, as in R's
        quasipoisson. Give 1 for the plain Poisson model, with z and χ² tests.

    Examples
    --------
    >>> from lecturelib import load
    >>> fit = poisson("deaths ~ smoke + C(age)", load("british_doctors"), exposure="years")
    >>> print(fit.ratios["estimate"]["smoke"].round(3))
    1.426
    """
    data = require_frame(data)
    parsed, fixed = parse_formula(formula, data.columns), read_dispersion(dispersion)
    sample = count_sample(parsed, data, exposure, "exposure")
    unit = "row"
    if exposure is not None:
        unit = f"unit of {exposure if isinstance(exposure, str) else 'exposure'}"
    return PoissonFit(sample, PoissonFit.find_maximum(sample), fixed, unit)
