"""Intervals for rank correlations with ties, where the formulas' variances can be too small.

The jackknife leaves out each row in turn, and sees how far the coefficient moves. It cannot see a
combination of values that the sample happens to lack, so for lopsided data it is repeated with a
row added at each corner, as Agresti and Caffo (2000) do for two proportions.
"""

from typing import NamedTuple

import numpy as np

from lecturelib.foundations.columns import Array
from lecturelib.statistics.correlation.fisher import fisher_interval
from lecturelib.statistics.correlation.leave_one_out import LEAVE_ONE_OUT
from lecturelib.statistics.correlation.ranking import Counts, levels, tie_sizes

STRONG = 0.8


class Tied(NamedTuple):
    """Two tied variables, kept until somebody asks for their interval."""

    method: str
    x: Array
    y: Array


def ties_matter(r: float, x_sizes: Counts, y_sizes: Counts) -> bool:
    """Whether both variables have few distinct values, or a strong correlation has any ties."""
    n, distinct = int(x_sizes.sum()), (len(x_sizes), len(y_sizes))
    return max(distinct) <= (n + 1) / 2 or (min(distinct) < n and abs(r) > STRONG)


def jackknife_variance(r: float, left_out: Array) -> float:
    """The variance of artanh r, from r's n values with one row left out."""
    n = len(left_out)
    variance_of_r = (n - 1) / n * np.sum((left_out - left_out.mean()) ** 2)
    return float(variance_of_r / (1 - r**2) ** 2)  # on Fisher's scale


def with_corners(x: Array, y: Array) -> tuple[Array, Array]:
    """Four more rows: the lowest and the highest x, each with the lowest and the highest y."""
    return np.append(x, [x.min(), x.max()] * 2), np.append(y, np.repeat([y.min(), y.max()], 2))


def widened(interval: tuple[float, float], tied: Tied, level: float) -> tuple[float, float]:
    """The formula's interval, stretched wherever a jackknife interval reaches further."""
    method, x, y = tied
    n, commonest = len(x), (tie_sizes(x).max(), tie_sizes(y).max())
    samples = []
    if max(commonest) < n - 1:  # otherwise, leaving out one row makes a variable constant
        samples.append((x, y))
    if min(commonest) >= n / 2:
        samples.append(with_corners(x, y))
    ends = list(interval)
    for first, second in samples:
        r, left_out = LEAVE_ONE_OUT[method](levels(first), levels(second))
        ends += fisher_interval(r, jackknife_variance(r, left_out), level)
    return min(ends), max(ends)
