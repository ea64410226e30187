"""Logistic regression, for an outcome that is yes or no."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import require_frame
from lecturelib.foundations.errors import DataError, instead_of
from lecturelib.model.formula.parsing import parse_formula
from lecturelib.model.glm.distributions import Binomial
from lecturelib.model.glm.fit import GeneralisedFit
from lecturelib.model.glm.outcomes import Labels, count_sample, read_dispersion, yes_or_no_sample
from lecturelib.model.interface import Scale, require_model


@dataclass(frozen=True, repr=False, eq=False)
class LogisticFit(GeneralisedFit):
    """A fitted logistic regression, as `logistic` returns it."""

    labels: Labels | None  # None if the outcome counts events out of trials

    family = "logistic"
    distribution = Binomial()

    @property
    def scale(self) -> Scale:
        """Probabilities, log odds and odds ratios."""
        return Scale("probability", "log odds", "odds ratio", "OR")

    @property
    def mean_name(self) -> str:
        """The probability, and of what."""
        event = "" if self.labels is None else f" = {self.labels.event}"
        return f"probability of {self.sample.outcome}{event}"

    @property
    def is_binary(self) -> bool:
        """Whether every row is a single yes or no."""
        return bool(np.all(self.sample.w == 1))

    def meaning(self) -> str:
        """Which value is the event, and how often it happened."""
        count = f"{self.sample.w @ self.sample.y:,.0f} of {self.sample.w.sum():,.0f}"
        if self.labels is None:
            return f"Logistic regression of {self.sample.outcome}, {count} trials."
        event = f"{self.sample.outcome} = {self.labels.event}"
        return f"Logistic regression; the event is {event}, in {count} rows."

    def _dispersion_notes(self) -> list[str]:
        obvious = self.fixed_dispersion == 1 and self.is_binary
        return [] if obvious else super()._dispersion_notes()


@instead_of(
    cluster="Do not just leave it out, since the rows must be independent. Count each cluster's "
    "events and rows, and fit the counts with trials=, on the predictors that its rows share. For "
    "a predictor that changes inside a cluster, use glmer in R's lme4.",
    errors="Its standard errors already allow for the unequal variances of yes-or-no outcomes.",
    weights="If a row stands for several people, make the number with the event the outcome, and "
    "give the number of people as trials=, with dispersion=1.",
    exposure="For events in a length of time, use ll.poisson.",
)
def logistic(
    formula: str,
    data: pd.DataFrame,
    *,
    event: Any = None,
    trials: Any = None,
    dispersion: float | None = None,
) -> LogisticFit:
    """Fit ln(p/(1 - p)) = Xβ by maximum likelihood. Rows with missing values are left out.

    Parameters
    ----------
    formula
        As for `ols`. The outcome is 0 or 1, False or True, or one of two labels.
    event
        The value whose probability is modelled. By default 1, True or "yes". With any other two
        values you must give it.
    trials
        If the outcome counts events: a column's name, or the number of trials in each row.
    dispersion
        With several trials in a row it is estimated, since they may be alike, as the pups of a
        litter are. Give 1 if all trials are independent, as in a table that counts people.

    Examples
    --------
    >>> from lecturelib import load
    >>> logistic("low ~ smoke", load("birthwt")).ratios["estimate"].round(3).to_dict()
    {'smoke': 2.022}
    """
    data = require_frame(data)
    parsed, fixed = parse_formula(formula, data.columns), read_dispersion(dispersion)
    if trials is None:
        sample, labels = yes_or_no_sample(parsed, data, event)
    elif event is None:
        sample, labels = count_sample(parsed, data, trials, "trials"), None
    else:
        raise DataError("With trials=, the outcome counts the events, so leave out event=.")
    if fixed is None and np.all(sample.w == 1):
        fixed = 1.0  # the mean of a single yes or no fixes its variance
    return LogisticFit(sample, LogisticFit.find_maximum(sample), fixed, labels)


def require_logistic(fit: object, purpose: str) -> LogisticFit:
    """Refuse anything but a logistic fit."""
    model = require_model(fit)
    if not isinstance(model, LogisticFit):
        raise DataError(f"{purpose} needs a logistic fit, and this is a {model.family} fit.")
    return model
