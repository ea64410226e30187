"""How good the risks from a logistic fit are: their ROC curve and their calibration."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from lecturelib.foundations.columns import Array, left_out_note, require_frame
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError, require_level
from lecturelib.model.data.new_rows import read_new_rows
from lecturelib.model.distributions import t_critical
from lecturelib.model.glm.logistic import LogisticFit, require_logistic
from lecturelib.model.glm.outcomes import as_events, outcome_column
from lecturelib.model.interface import Model
from lecturelib.statistics.arguments import one_count

TIE = 1e-10  # log odds that are closer than this differ only by rounding
OWN_ROWS = "The model was fitted to these rows, so it looks better than it would on new ones."
FEWEST = 5  # cases of each kind, for an interval
MOST_GROUPS = 1000


class Tally(NamedTuple):
    """Each predicted log odds, lowest first, and how many of its cases had the event or not."""

    eta: Array
    events: Array
    others: Array
    notes: tuple[str, ...]


def tally(fit: LogisticFit, new: Any) -> Tally:
    """Of the fit's own rows, or of the complete rows of new data."""
    if new is None:
        eta, y, w = fit.maximum.eta, fit.sample.y, fit.sample.w
        notes = [OWN_ROWS, *fit.conventions()]
    else:
        eta, y, left_out = _new_cases(fit, new)
        w = np.ones(len(y))
        notes = [f"New data: {y.sum():,.0f} events in {len(y):,} rows.", *left_out_note(left_out)]
    order = np.argsort(eta)
    starts = np.flatnonzero(np.diff(eta[order], prepend=-np.inf) > TIE)
    events, cases = (np.add.reduceat(each[order], starts).round() for each in (w * y, w))
    return Tally(eta[order][starts], events, cases - events, tuple(notes))


def _new_cases(fit: LogisticFit, new: Any) -> tuple[Array, Array, int]:
    design, data = fit.sample.design, require_frame(new)
    if fit.labels is None or design is None:
        raise DataError(
            "New data can be judged only by a fit with a row for each case, without trials=."
        )
    known, column = outcome_column(design.formula, data)
    rows = read_new_rows(fit.sample, data[known])
    y = as_events(fit.labels, column, fit.sample.outcome)[rows.keep]
    if y.all() or not y.any():
        raise DataError("The new data need complete rows both with the event and without it.")
    return fit.linear_predictor(rows.X), y, len(data) - len(y)


@dataclass(frozen=True, repr=False, eq=False)
class Roc(Result):
    """The `area` under the ROC curve, its interval `ci`, and the `curve` itself."""

    title: str
    level: float
    is_new: bool
    _tally: Tally

    @property
    def area(self) -> float:
        """The chance that a case with the event has a higher prediction than one without."""
        return area_under_curve(self._tally.events, self._tally.others)

    @property
    def curve(self) -> Table:
        """A row per threshold, at or above which a case is flagged: sensitivity and specificity."""
        eta, events, others, notes = self._tally
        columns = {
            "threshold": special.expit(eta),
            "sensitivity": 1 - (events.cumsum() - events) / events.sum(),
            "specificity": (others.cumsum() - others) / others.sum(),
        }
        return Table.of(pd.DataFrame(columns), self.title, notes)

    @property
    def std_error(self) -> float:
        """DeLong's standard error of the area."""
        if reason := self.why_no_interval():
            raise DataError(reason)
        _, events, others, _ = self._tally
        return float(np.sqrt(_variance_part(events, others) + _variance_part(others, events)))

    @property
    def ci(self) -> tuple[float, float]:
        """An interval made on the logit scale, with the smaller group's degrees of freedom."""
        se, area = self.std_error, self.area
        margin = t_critical(self.level, self._fewer - 1) * se / (area * (1 - area))
        low, high = special.expit(special.logit(area) + np.array([-margin, margin])).tolist()
        return low, high

    def why_no_interval(self) -> str:
        """The reason why the area has no interval, or "" if it has one."""
        if not self.is_new:
            return "An interval for the area needs new data."
        if self._fewer < FEWEST:
            return f"An interval needs at least {FEWEST} cases with the event and {FEWEST} without."
        if self.area in (0, 1) or len(self._tally.eta) == 1:
            return "All pairs of cases come out alike, so the area has no standard error."
        return ""

    def summary(self) -> Table:
        """The area as a table of one row."""
        values, rule = {"estimate": self.area}, self.why_no_interval()
        if not rule:
            values |= {"std_error": self.std_error, "ci_low": self.ci[0], "ci_high": self.ci[1]}
            rule = f"{100 * self.level:g}% confidence interval, from DeLong's standard error."
        return Table.of_row("area", values, self.title, [*self._tally.notes, rule])

    @property
    def _fewer(self) -> float:
        return float(min(self._tally.events.sum(), self._tally.others.sum()))


def roc(fit: Model, new: Any = None, level: float = 0.95) -> Roc:
    """The ROC curve of a logistic fit and the area under it, on `new` data or on its own rows.

    >>> from lecturelib import load, logistic
    >>> round(roc(logistic("low ~ lwt + smoke", load("birthwt"))).area, 2)
    0.64
    """
    require_level(level)
    counts = tally(require_logistic(fit, "An ROC curve"), new)
    return Roc(f"ROC curve: {fit.formula}", level, new is not None, counts)


def area_under_curve(events: Array, others: Array) -> float:
    """The share of pairs in the right order, from the counts at each prediction, lowest first.

    >>> area_under_curve(events=np.array([0, 1, 1]), others=np.array([1, 1, 0]))
    0.875
    """
    return float(events @ _share_below(others) / events.sum())


def _share_below(counts: Array) -> Array:
    """The share of these cases that lie below each prediction. A tie counts as a half."""
    return np.asarray((counts.cumsum() - counts / 2) / counts.sum())


def _variance_part(own: Array, other: Array) -> float:
    """The area is a mean over the cases of one kind. This is the variance of that mean."""
    deviations, n = _share_below(other) - area_under_curve(own, other), own.sum()
    return float(own @ deviations**2 / (n - 1) / n)


def calibration(fit: Model, new: Any = None, groups: int = 5, level: float = 0.95) -> Table:
    """Cases in groups of rising prediction: n, events, predicted, observed, ci_low and ci_high.

    The groups are about equally large, and equal predictions stay together. The interval is
    Wilson's, for the observed share. Without `new` data, the fit's own rows are used.
    """
    eta, events, others, notes = tally(require_logistic(fit, "Calibration"), new)
    cases = events + others
    middles = (cases.cumsum() - cases / 2) / cases.sum()
    group = np.floor(one_count(groups, "groups", 1, MOST_GROUPS) * middles)
    totals = pd.DataFrame({"n": cases, "events": events, "p": cases * fit.inverse_link(eta)})
    n, seen, expected = totals.groupby(group).sum().to_numpy().T
    low, high = wilson_interval(seen, n, t_critical(level, np.inf))
    columns = {"n": n.astype(int), "events": seen.astype(int), "predicted": expected / n}
    columns |= {"observed": seen / n, "ci_low": low, "ci_high": high}
    frame = pd.DataFrame(columns, range(1, len(n) + 1))
    total = f"In all, {expected.sum():,.1f} events were predicted and {seen.sum():,.0f} happened."
    rule = f"{100 * level:g}% intervals for the observed shares."
    return Table.of(frame, f"Calibration: {fit.formula}", [f"{total} {rule}", *notes], level)


def wilson_interval(events: Array, n: Array, z: float) -> tuple[Array, Array]:
    """The probabilities from which events/n lies no more than z standard errors away."""
    middle = (events + z**2 / 2) / (n + z**2)
    margin = z * np.sqrt(events * (n - events) / n + z**2 / 4) / (n + z**2)
    return np.where(events > 0, middle - margin, 0), np.where(events < n, middle + margin, 1)
