"""A rank coefficient, and the n values that it takes with one row left out, in O(n log n) time.

Computing each afresh would take n times as long. Instead, take from each sum of the coefficient
the part that is due to the row. Every function takes levels: 0, 1, 2, ... for the distinct values.
"""

import numpy as np

from lecturelib.foundations.columns import Array
from lecturelib.statistics.correlation.ranking import Counts, before_less_after, levels


def of_kendall(x: Counts, y: Counts) -> tuple[float, Array]:
    """A row takes its own pairs out of C - D, and out of both counts of untied pairs."""
    of_row = np.array([row_scores(x, y), unlike(x), unlike(y)], dtype=float)
    totals = of_row.sum(axis=1, keepdims=True) / 2  # each pair belongs to two rows
    return _ratios(totals, of_row)


def of_spearman(x: Counts, y: Counts) -> tuple[float, Array]:
    """Without a row, the centred ranks above it fall by ½, and those below it rise by ½."""
    u, v = (below_less_above(each, np.ones(len(x))) / 2 for each in (x, y))  # the centred ranks

    def lost(x: Counts, y: Counts, u: Array, v: Array, scores: Counts) -> Array:
        """How much Σuv falls without each row."""
        return u * v - (below_less_above(x, v) + below_less_above(y, u)) / 2 - scores / 4

    of_row = [lost(x, y, u, v, row_scores(x, y)), lost(x, x, u, u, unlike(x))]
    of_row.append(lost(y, y, v, v, unlike(y)))
    return _ratios(np.array([[u @ v], [u @ u], [v @ v]]), np.array(of_row))


LEAVE_ONE_OUT = {"spearman": of_spearman, "kendall": of_kendall}


def unlike(x: Counts) -> Counts:
    """For each row, how many rows have another level."""
    return len(x) - np.bincount(x)[x]


def below_less_above(x: Counts, weights: Array) -> Array:
    """For each row, the weight of the rows below its level, less that of the rows above."""
    return before_less_after(np.bincount(x, weights))[x]


def row_scores(x: Counts, y: Counts) -> Counts:
    """For each row, the rows that are concordant with it, less those that are discordant.

    Start in the order of x, and merge-sort by y. A row moves past just its discordant rows.

    >>> row_scores(np.arange(5), np.array([1, 0, 2, 4, 3])).tolist()
    [2, 2, 4, 2, 2]
    """
    n, cell = len(x), levels(x * len(x) + y)
    rows, places, discordant = np.argsort(cell), np.arange(n), np.zeros_like(x)
    for doubling in range(1, (n - 1).bit_length() + 1):
        origin = np.argsort((places >> doubling) * n + y[rows], kind="stable")
        rows = rows[origin]
        discordant[rows] += abs(origin - places)
    return unlike(x) + unlike(y) - unlike(cell) - 2 * discordant


def _ratios(totals: Array, of_row: Array) -> tuple[float, Array]:
    """S_xy / √(S_xx S_yy) from the three totals, and from what is left of them without each row."""
    xy, xx, yy = np.hstack([totals, totals - of_row])
    r = xy / np.sqrt(xx * yy)
    return float(r[0]), r[1:]
