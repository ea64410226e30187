"""Ranks, ties, and Spearman's coefficient."""

from math import exp
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from lecturelib.foundations.columns import Array

Counts = NDArray[np.intp]


def tie_sizes(values: Array | Counts) -> Counts:
    """How often each distinct value occurs, from the smallest value to the largest."""
    return np.unique(values, return_counts=True)[1]


def average_ranks(values: Array) -> Array:
    """1 for the smallest, n for the largest. Ties share the mean of their places."""
    sizes = tie_sizes(values)
    last_place = np.cumsum(sizes)
    mean_place = last_place - (sizes - 1) / 2
    ranks = np.empty(len(values))
    ranks[np.argsort(values)] = np.repeat(mean_place, sizes)
    return ranks


def levels(values: Array | Counts, sizes: Counts | None = None) -> Counts:
    """0 for the smallest value, 1 for the next distinct value, and so on."""
    sizes = tie_sizes(values) if sizes is None else sizes
    places = np.empty(len(values), np.intp)
    places[np.argsort(values)] = np.repeat(np.arange(len(sizes)), sizes)
    return places


def before_less_after(counts: Any) -> Any:
    """Along the last axis, the total before each count less the total after it."""
    running = np.cumsum(counts, axis=-1)
    return (running - counts) - (running[..., -1:] - running)


def from_rank_differences(d: Array) -> float:
    """Spearman's shortcut, 1 - 6Σd² / (n(n² - 1)). It holds only if there are no ties."""
    n = len(d)
    return 1 - 6 * float(d @ d) / (n * (n**2 - 1))


def perfect_p_value(sizes: Counts) -> float:
    """The share of all orders whose rank correlation is ±1, given that one of them is.

    Only tied values may change places. The reverse order counts too, if the ties are symmetric.
    """
    directions = 2 if np.array_equal(sizes, sizes[::-1]) else 1
    return directions * exp(gammaln(sizes + 1).sum() - gammaln(sizes.sum() + 1))
