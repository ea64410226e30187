"""Kendall's τ-b, from a count of concordant and discordant pairs that takes O(n log n) time.

Sort the rows by x, and by y within ties of x. A pair is then discordant exactly when its two y
values are out of order, and a merge sort can count such pairs as it goes. Where both variables
have few levels, a table of their counts says it all.
"""

from math import comb, sqrt

import numpy as np
from numpy.typing import NDArray

from lecturelib.statistics.correlation.ranking import Counts, before_less_after

SHORT = 16  # within so few values, it is quicker to compare every pair than to merge


def tau_b(score: int, untied_x: int, untied_y: int) -> float:
    """The score C - D, scaled by the numbers of pairs not tied in x and in y."""
    return score / sqrt(untied_x * untied_y)


def untied(sizes: Counts, rows: int = 2) -> int:
    """How many pairs (or larger sets of rows) do not all share a level, from the levels' sizes."""
    how_many = np.bincount(sizes[sizes > 1])  # levels that occur 2, 3, ... times
    tied = sum(int(how_many[size]) * comb(size, rows) for size in how_many.nonzero()[0])
    return comb(int(sizes.sum()), rows) - tied


def scores(x: Counts, Y: Counts) -> Counts:
    """C - D, concordant minus discordant pairs, for the levels x against each row of Y.

    The rows of Y are orders of the same levels, so that a permutation test needs only one call.
    """
    n, x_sizes, y_sizes = len(x), np.bincount(x), np.bincount(Y[0])
    if len(x_sizes) * len(y_sizes) <= n:
        return table_scores(count_tables(x, Y))
    keys = np.sort(x * n + Y, axis=1)  # by x, then by y
    both_have_ties = max(len(x_sizes), len(y_sizes)) < n
    untied_in_either = comb(n, 2) - (equal_pairs(keys) if both_have_ties else 0)
    untied_in_both = untied(x_sizes) + untied(y_sizes) - untied_in_either
    return untied_in_both - 2 * inversions(keys % n)


def count_tables(x: Counts, Y: Counts) -> Counts:
    """For each row of Y, how often each level of x meets each level of y."""
    runs, rows, columns = len(Y), x.max() + 1, Y.max() + 1
    cells = (np.arange(runs)[:, None] * rows + x) * columns + Y
    return np.bincount(cells.ravel(), minlength=runs * rows * columns).reshape(runs, rows, columns)


def table_scores(tables: Counts) -> Counts:
    """C - D for each table: every cell against the cells in the rows before its own."""
    earlier_rows = np.cumsum(tables, axis=1) - tables
    return np.sum(tables * before_less_after(earlier_rows), axis=(1, 2))


def equal_pairs(rows: Counts) -> Counts:
    """How many pairs of equal values each sorted row holds."""
    places = np.arange(rows.shape[1])
    starts_a_run = np.diff(rows, prepend=-1) > 0
    return np.sum(places - np.maximum.accumulate(places * starts_a_run, axis=1), axis=1)


def inversions(rows: Counts) -> Counts:
    """How many pairs in each row are out of order, counted by a merge sort.

    When two sorted halves merge, each value of the right half moves left past just those values of
    the left half that exceed it. The last binary digit marks the values of the right half.

    >>> inversions(np.array([[1, 0, 2, 4, 3], [2, 2, 1, 1, 0]])).tolist()
    [2, 8]
    """
    runs, n = rows.shape
    width = 2 ** (n - 1).bit_length()
    marked = np.full((runs, width), 2 * n, dtype=np.int32)  # short integers sort faster
    marked[:, :n] = 2 * rows
    half = min(SHORT, width)
    count = _inversions_within(marked.reshape(runs, -1, half))
    marked.reshape(-1, half).sort()
    while half < width:
        blocks, places = marked.reshape(runs, -1, 2 * half), np.arange(2 * half)
        blocks[..., half:] += 1
        blocks.sort()
        from_right = blocks & 1
        before = blocks.shape[1] * places[half:].sum()
        count += before - from_right.sum(axis=1, dtype=np.int32) @ places
        blocks -= from_right
        half *= 2
    return count


def _inversions_within(blocks: NDArray[np.int32]) -> Counts:
    """The pairs that are out of order inside the short blocks of each row."""
    by_place = np.moveaxis(blocks, 2, 0).copy()
    larger = (by_place[:, None] > by_place)[~np.tri(len(by_place), dtype=bool)]
    return larger.sum(axis=0, dtype=np.int16).sum(axis=1, dtype=np.intp)


def score_variance(x_sizes: Counts, y_sizes: Counts) -> float:
    """The variance of C - D over all orders of y: n(n - 1)(2n + 5)/18 if there are no ties.

    This is the formula of Kendall's Rank Correlation Methods, written with counts of untied sets.
    """
    n = int(x_sizes.sum())
    from_pairs = untied(x_sizes) * untied(y_sizes) / comb(n, 2)
    from_triples = untied(x_sizes, 3) * untied(y_sizes, 3) / comb(n, 3)
    return from_pairs + 2 / 3 * from_triples


def tie_factor(x_sizes: Counts, y_sizes: Counts) -> float:
    """How many times larger ties make the variance of τ-b over all orders of y. 1 without ties.

    >>> round(tie_factor(np.array([3, 3]), np.array([3, 3])), 3)
    1.588
    """
    n = int(x_sizes.sum())
    with_ties = score_variance(x_sizes, y_sizes) / (untied(x_sizes) * untied(y_sizes))
    without_ties = 2 * (2 * n + 5) / (9 * n * (n - 1))
    return with_ties / without_ties


def untied_p_value(score: int, n: int) -> float:
    """The exact p-value without ties, where row i adds 0 to i - 1 discordant pairs, all as likely.

    >>> round(untied_p_value(score=6, n=5) * 120)
    28
    """
    chances = np.ones(1)  # of 0, 1, 2, ... discordant pairs
    for i in range(2, n + 1):
        chances = np.convolve(chances, np.full(i, 1 / i))
    fewer = (comb(n, 2) - abs(score)) // 2
    return min(1.0, 2 * float(chances[: fewer + 1].sum()))
