"""Whether each residual resembles the one before it: the Durbin–Watson statistic."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from lecturelib.foundations.columns import Array
from lecturelib.foundations.display import Result, Table
from lecturelib.foundations.errors import DataError
from lecturelib.model.linear.fit import Fit
from lecturelib.statistics.residual_tests import ALIKE, residual_notes, residuals_to_check

NOTES = (
    "About neighbouring rows only, and meaningful only if their order is, as in a time series.",
    "Two-sided p-value, from a normal curve with d's mean and SD under independent errors.",
)


@dataclass(frozen=True, repr=False)
class DurbinWatson(Result):
    """The statistic d, with the mean and SD that it has if the errors are independent."""

    statistic: float
    null_mean: float
    null_sd: float
    notes: tuple[str, ...]

    @property
    def p_value(self) -> float:
        """The two-sided p-value, by the normal approximation."""
        return float(2 * special.ndtr(-abs(self.statistic - self.null_mean) / self.null_sd))

    def summary(self) -> Table:
        """The test as a table of one row."""
        values = {"d": self.statistic, "null_mean": self.null_mean, "null_sd": self.null_sd}
        values["p_value"] = self.p_value
        return Table.of_row("uncorrelated neighbours", values, "Durbin–Watson test", self.notes)


def durbin_watson_statistic(e: Array) -> float:
    """The squared steps from each residual to the next, over the squared residuals.

    >>> durbin_watson_statistic(np.array([1, -3, 1, 3, -2])) == 61 / 24
    True
    """
    steps = e[1:] - e[:-1]
    return float((steps @ steps) / (e @ e))


def durbin_watson(fit: Fit) -> DurbinWatson:
    """Test whether errors in neighbouring rows are correlated. Sort the rows by time first.

    d is near 2 if they are not, near 0 if neighbours are alike, and near 4 if they alternate.
    """
    d = durbin_watson_statistic(residuals_to_check(fit))
    mean, variance = _null_moments(fit.q_matrix())
    if variance < ALIKE / fit.n:
        raise DataError("These predictors allow only one value of d. The test needs more rows.")
    return DurbinWatson(d, mean, variance**0.5, NOTES + residual_notes(fit))


def _null_moments(Q: Array) -> tuple[float, float]:
    """The exact mean and variance of d under independent normal errors.

    With D the matrix that takes steps, A = D′D and M = I - QQ′, they follow from the traces of MA
    and (MA)². Expanding M leaves only products of n × k matrices.
    """
    n, k = Q.shape
    DQ = np.diff(Q, axis=0)
    QAQ = DQ.T @ DQ
    squares_of_AQ = np.linalg.norm(np.diff(DQ, axis=0)) ** 2 + np.sum(DQ[[0, -1]] ** 2)
    trace = 2 * (n - 1) - np.trace(QAQ)
    trace_of_square = 2 * (3 * n - 4) - 2 * squares_of_AQ + np.sum(QAQ**2)
    mean = trace / (n - k)
    return float(mean), float(2 * (trace_of_square - trace * mean) / ((n - k) * (n - k + 2)))
