"""Adjusted risks: the average prediction if every row had been in the same group."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.data.new_rows import read_new_rows
from lecturelib.model.distributions import t_critical
from lecturelib.model.glm.logistic import LogisticFit, require_logistic
from lecturelib.model.interface import Model
from lecturelib.statistics.predictors import Predictors, value_label

MOST_VALUES = 50
COLUMNS = ["estimate", "std_error", "ci_low", "ci_high"]


@dataclass(frozen=True, repr=False, eq=False)
class AdjustedRisks(Result):
    """Three tables: the `risks`, and their `differences` from the first and `ratios` to it."""

    title: str
    labels: tuple[str, ...]
    level: float
    notes: tuple[str, ...]
    _values: tuple[Array, Array, Array]

    @property
    def risks(self) -> Table:
        """A row per group: estimate, std_error, ci_low and ci_high."""
        return self._table(0, list(self.labels))

    @property
    def differences(self) -> Table:
        """Each later group's risk minus the first's."""
        return self._table(1, [f"{label} − {self.labels[0]}" for label in self.labels[1:]])

    @property
    def ratios(self) -> Table:
        """Each later group's risk over the first's."""
        return self._table(2, [f"{label} / {self.labels[0]}" for label in self.labels[1:]])

    def summary(self) -> Table:
        """The three tables as one."""
        parts = {"risk": self.risks, "risk difference": self.differences, "risk ratio": self.ratios}
        rows = [part.rename(index=f"{name}, {{}}".format) for name, part in parts.items()]
        return Table.of(pd.concat(rows), self.title, self.notes, self.level)

    def _table(self, part: int, labels: list[str]) -> Table:
        frame = pd.DataFrame(self._values[part], labels, COLUMNS, copy=True)
        return Table.of(frame, self.title, self.notes, self.level)


def adjusted_risks(
    fit: Model, predictor: str, *, values: Any = None, level: float = 0.95
) -> AdjustedRisks:
    """The risk if every row had one value of the predictor and kept its other values.

    This is called standardisation. `values` lists those to compare, the reference first. It may be
    left out if the predictor forms groups, or is 0 or 1.

    >>> from lecturelib import load, logistic
    >>> fit = logistic("outcome ~ rx + risk", load("indo_rct"))
    >>> adjusted_risks(fit, "rx").risks["estimate"].round(3).to_dict()
    {'0_placebo': 0.172, '1_indomethacin': 0.09}
    """
    fit = require_logistic(fit, "adjusted_risks")
    fit.require_tests()
    chosen = _values(Predictors.of(fit), predictor, values)
    found = [average_risk(fit, fit.data.assign(**{predictor: value})) for value in chosen]
    risks, gradients = (np.array(each) for each in zip(*found, strict=True))
    if not np.all((risks > 0) & (risks < 1)):
        raise DataError(f"A risk rounds to 0 or 1. Choose values of '{predictor}' near the data.")
    notes = (
        f"Each risk is the mean prediction for these {fit.n:,} rows, with {predictor} set to one "
        f"value in all of them. {100 * level:g}% confidence intervals, each for its row alone.",
        *fit.conventions(),
    )
    title, labels = f"Adjusted risks by {predictor}", tuple(map(value_label, chosen))
    return AdjustedRisks(title, labels, level, notes, _estimates(fit, risks, gradients, level))


def average_risk(fit: LogisticFit, rows: pd.DataFrame) -> tuple[float, Array]:
    """The mean prediction, and how fast it changes with each coefficient."""
    X, shares = read_new_rows(fit.sample, rows).X, fit.sample.w / fit.sample.w.sum()
    eta = fit.linear_predictor(X)
    return float(shares @ fit.inverse_link(eta)), (shares * fit.mean_slope(eta)) @ X


def _estimates(
    fit: LogisticFit, p: Array, gradients: Array, level: float
) -> tuple[Array, Array, Array]:
    """Near b, a risk changes like a contrast, whose standard error it takes: the delta method."""
    se = fit.std_errors(gradients)
    margin = t_critical(level, fit.contrast_df(gradients)) * se / (p * (1 - p))  # in log odds
    low, high = special.expit(special.logit(p) - margin), special.expit(special.logit(p) + margin)
    difference, ratio = p[1:] - p[0], p[1:] / p[0]
    difference_se = fit.std_errors(gradients[1:] - gradients[0])
    ratio_se = ratio * fit.std_errors(gradients[1:] / p[1:, None] - gradients[0] / p[0])
    r = (se[1:] ** 2 + se[0] ** 2 - difference_se**2) / (2 * se[1:] * se[0])
    log_limits = _limits_of_differences(np.log(p), np.log(low), np.log(high), r)
    return (
        np.column_stack([p, se, low, high]),
        np.column_stack([difference, difference_se, *_limits_of_differences(p, low, high, r)]),
        np.column_stack([ratio, ratio_se, *np.exp(log_limits)]),
    )


def _limits_of_differences(p: Array, low: Array, high: Array, r: Array) -> tuple[Array, Array]:
    """Zou and Donner's limits for each later p minus the first, with which it has correlation r."""

    def margin(a: Array, b: Array) -> Array:
        return np.sqrt(abs(a**2 + b**2 - 2 * r * a * b))

    d, below, above = p[1:] - p[0], p - low, high - p
    return d - margin(below[1:], above[0]), d + margin(above[1:], below[0])


def _values(predictors: Predictors, name: str, values: Any) -> list[Any]:
    if values is not None:
        chosen = predictors.values(name, values)
    elif not (chosen := predictors.levels(name)):
        ends = np.quantile(np.unique(predictors.column(name)), [0.25, 0.75], method="nearest")
        chosen = predictors.groups(name, f"Say which values to compare: values={ends.tolist()}.")
    if not 2 <= len(set(chosen)) == len(chosen) <= MOST_VALUES:
        raise DataError(f"Give from 2 to {MOST_VALUES} different values of '{name}' in values=.")
    return chosen
