"""The three coefficients, each with its default test of no association."""

from collections.abc import Callable
from math import isinf, sqrt
from typing import NamedTuple

from scipy.special import ndtr

from lecturelib.foundations.columns import Array
from lecturelib.model.distributions import t_p_value
from lecturelib.statistics.correlation import kendall
from lecturelib.statistics.correlation.pearson import deviations, r_and_t
from lecturelib.statistics.correlation.ranking import perfect_p_value
from lecturelib.statistics.correlation.variables import Variable
from lecturelib.statistics.resampling.permutation import Statistic

MOST_UNTIED = 33  # Kendall's p-value is exact up to this n if there are no ties, as in SciPy


class Measured(NamedTuple):
    """A coefficient and its test. `reordered` is proportional to it, for any orders of y."""

    estimate: float
    statistic: float
    p_value: float | None
    p_method: str
    reordered: Statistic
    tie_factor: float = 1.0


def measure_pearson(x: Variable, y: Variable) -> Measured:
    """r, tested by t."""
    return _pearson(x.values, y.values)


def _pearson(x: Array, y: Array) -> Measured:
    r, t = r_and_t(x, y)
    p = None if isinf(t) else float(t_p_value(t, len(x) - 2))
    return Measured(r, t, p, "t", lambda orders: deviations(y)[orders] @ deviations(x))


def measure_spearman(x: Variable, y: Variable) -> Measured:
    """Pearson's r of the average ranks."""
    measured = _pearson(x.ranks, y.ranks)
    if measured.p_value is None:
        return measured._replace(p_value=perfect_p_value(x.sizes), p_method="exact")
    return measured


def measure_kendall(first: Variable, second: Variable) -> Measured:
    """τ-b, tested by z = (C - D) / its standard deviation."""
    x, y, n = first.levels, second.levels, len(first.values)
    score = int(kendall.scores(x, y[None])[0])
    tau = kendall.tau_b(score, kendall.untied(first.sizes), kendall.untied(second.sizes))
    z = score / sqrt(kendall.score_variance(first.sizes, second.sizes))
    tied = min(x.max(), y.max()) < n - 1
    if abs(tau) == 1:
        p, p_method = perfect_p_value(first.sizes), "exact"
    elif n <= MOST_UNTIED and not tied:
        p, p_method = kendall.untied_p_value(score, n), "exact"
    else:
        p, p_method = float(2 * ndtr(-abs(z))), "normal"
    factor = kendall.tie_factor(first.sizes, second.sizes) if tied else 1.0
    return Measured(tau, z, p, p_method, lambda orders: kendall.scores(x, y[orders]), factor)


METHODS: dict[str, Callable[[Variable, Variable], Measured]] = {
    "pearson": measure_pearson,
    "spearman": measure_spearman,
    "kendall": measure_kendall,
}
