"""Covariance, ranks and correlation of the columns that a user gives."""

from math import copysign, inf
from typing import Any

import numpy as np
import pandas as pd

from lecturelib.foundations.columns import as_series, left_out_note
from lecturelib.foundations.errors import DataError, require_choice, require_level
from lecturelib.foundations.precision import STORAGE_ERROR, zero_below
from lecturelib.statistics.correlation.jackknife import Tied, ties_matter
from lecturelib.statistics.correlation.methods import METHODS
from lecturelib.statistics.correlation.pearson import sample_covariance
from lecturelib.statistics.correlation.ranking import from_rank_differences
from lecturelib.statistics.correlation.result import Correlation
from lecturelib.statistics.correlation.sparse import is_sparse, sparse_p_value
from lecturelib.statistics.correlation.variables import (
    Paired,
    read_pair,
    read_variable,
    require_variation,
)
from lecturelib.statistics.resampling.permutation import exact_p_value, shuffled_p_value

FEWEST = 3  # two points always lie on a line
MOST_ENUMERATED = 8  # 8! = 40,320 orders
ROUGH_BELOW = 30


def covariance(x: Any, y: Any) -> float:
    """The sample covariance, S_xy / (n - 1), of the n rows that have both values.

    >>> covariance([1, 2, 3, 4, 5], [4, 2, 8, 12, 9])
    5.0
    """
    x, y, _ = read_pair(x, y, ranked=False, least=2)
    noise = STORAGE_ERROR * np.ptp(x.values) * np.ptp(y.values)
    return float(zero_below(sample_covariance(x.values, y.values), noise))


def ranks(values: Any) -> "pd.Series[float]":
    """The rank of each number or ordered category. Ties share their mean rank; gaps stay gaps.

    >>> ranks([10, 30, 30, None, 20]).tolist()
    [1.0, 3.5, 3.5, nan, 2.0]
    """
    series = as_series(values, "The values")
    variable, ranked = read_variable(series, "values", ranked=True), np.full(len(series), np.nan)
    ranked[variable.present] = variable.within(variable.present).ranks
    return pd.Series(ranked, series.index.view(), name=series.name)


def spearman_shortcut(x: Any, y: Any) -> float:
    """Spearman's coefficient from the differences d between ranks. Refuses data with ties.

    >>> spearman_shortcut([1, 2, 3, 4, 5], [4, 2, 8, 12, 9])
    0.8
    """
    x, y, _ = read_pair(x, y, ranked=True, least=FEWEST)
    for variable in (x, y):
        if variable.sizes.max() > 1:
            raise DataError(
                f"'{variable.name}' has ties, so the shortcut would be wrong. "
                "Use correlation(x, y, method='spearman')."
            )
    return from_rank_differences(x.ranks - y.ranks)


def correlation(
    x: Any,
    y: Any,
    method: str = "pearson",
    *,
    level: float = 0.95,
    runs: int | None = None,
    seed: int = 0,
) -> Correlation:
    """A correlation with its test and interval. Rows that lack a value are left out and counted.

    Parameters
    ----------
    x, y
        Lists, arrays or Series of numbers. The rank methods also take ordered categories.
    method
        `"pearson"`, `"spearman"` or `"kendall"` (τ-b). The rank methods get exact p-values up to
        n = 8, ties included, and Kendall's up to n = 33 if there are no ties. If ties leave too few
        rows for an approximation, the p-value is exact or shuffled, and ties can widen the
        interval. Pearson's r of two binary variables equals Spearman's, and is treated likewise.
    level
        The confidence level.
    runs, seed
        For a permutation p-value: how many times to shuffle y, and the seed of the shuffles. Up to
        n = 8, every order is tried instead.

    Examples
    --------
    >>> result = correlation([1, 2, 3, 4, 5], [1, 2, 3, 5, 4], method="spearman")
    >>> round(result.estimate, 6), round(result.p_value, 4)
    (0.9, 0.0833)
    """
    require_choice("method", method, list(METHODS))
    require_level(level)
    return correlate(read_pair(x, y, method != "pearson", FEWEST), method, level, runs, seed)


def correlate(
    paired: Paired, method: str, level: float = 0.95, runs: int | None = None, seed: int = 0
) -> Correlation:
    """Measure the complete rows, and choose how to find the p-value."""
    x, y, left_out = paired
    require_variation(x)
    require_variation(y)
    measure = "spearman" if method == "pearson" and x.is_binary and y.is_binary else method
    r, statistic, p, p_method, reordered, factor = METHODS[measure](x, y)
    n, ranked = len(x.values), measure != "pearson"
    if not ranked and 1 - r**2 < paired.rounding**2:
        r, statistic, p = copysign(1, r), copysign(inf, r), None
    notes = left_out_note(left_out)
    if n <= MOST_ENUMERATED and (ranked or runs is not None):
        p, p_method = exact_p_value(reordered, n), "exact"
    elif runs is not None:
        p, p_method = shuffled_p_value(reordered, n, runs, seed), "shuffled"
        notes.insert(0, f"{runs:,} shuffles, seed {seed}.")
    elif ranked and p_method != "exact" and is_sparse(x.sizes, y.sizes):
        p, shuffles = sparse_p_value(measure, x.levels, y.levels, seed)
        p_method = "shuffled" if shuffles else "exact"
        if shuffles:
            notes.insert(0, f"{shuffles:,} shuffles, seed {seed}, because most values are tied.")
    elif ranked and n < ROUGH_BELOW and p_method != "exact":
        notes.insert(0, "With so few rows that p-value is rough; runs=9999 finds it by shuffling.")
    tied = None
    if ranked and ties_matter(r, x.sizes, y.sizes):
        tied = Tied(measure, x.values.copy(), y.values.copy())
    test = statistic, p, p_method
    return Correlation(method, (x.name, y.name), r, n, level, *test, tuple(notes), factor, tied)
