"""The p-value of a rank correlation when so many values are tied that a few rows decide it.

The t and normal approximations then reject too often. A shuffle changes only the table of counts,
so we draw tables with the data's margins, at a cost that does not grow with the tied rows.
"""

import numpy as np
from scipy.special import gammaln, softmax

from lecturelib.foundations.batches import batch_sizes
from lecturelib.foundations.columns import Array
from lecturelib.statistics.arguments import generator
from lecturelib.statistics.correlation.kendall import count_tables, table_scores
from lecturelib.statistics.correlation.ranking import Counts, before_less_after
from lecturelib.statistics.resampling.permutation import count_extreme

FEWEST_EXPECTED = 5  # as in the usual rule for a χ² test
MOST_CELLS = 100_000_000  # in all the tables drawn, unless that leaves fewer than 199


def is_sparse(x_sizes: Counts, y_sizes: Counts) -> bool:
    """Whether few rows are expected to differ from the commonest value in both variables.

    One variable that is nearly free of ties is enough to make the approximations safe.
    """
    n, commonest = x_sizes.sum(), np.array([x_sizes.max(), y_sizes.max()])
    return bool(commonest.min() > max(1, n / 10) and np.prod(n - commonest) / n < FEWEST_EXPECTED)


def sparse_p_value(method: str, x: Counts, y: Counts, seed: int) -> tuple[float, int]:
    """The permutation p-value of two sets of levels, and the number of shuffles: 0 if exact."""
    from scipy.stats import random_table  # slow to import, and seldom needed

    (table,) = count_tables(x, y[None])
    rows, columns, cells = table.sum(axis=1), table.sum(axis=0), table.size
    if cells == 4:
        return two_by_two_p_value(table), 0
    runs, rng = min(max(MOST_CELLS // cells - 1, 199), 9999), generator(seed)
    score = table_scores if method == "kendall" else spearman_scores
    drawn = [
        score(random_table.rvs(rows, columns, size=size, random_state=rng).astype(np.intp))
        for size in batch_sizes(runs, cells)
    ]
    return (count_extreme(np.concatenate(drawn), score(table[None])[0]) + 1) / (runs + 1), runs


def two_by_two_p_value(table: Counts) -> float:
    """The exact p-value: with the margins fixed, one cell settles the table and its chance.

    >>> round(two_by_two_p_value(np.array([[27, 1], [1, 1]])) * 435)
    57
    """
    n, a, b = table.sum(), table[1].sum(), table[:, 1].sum()
    both = np.arange(max(0, a + b - n), min(a, b) + 1)
    cells = np.array([both, a - both, b - both, n - a - b + both])
    chances = softmax(-gammaln(cells + 1).sum(axis=0))
    extreme = abs(n * both - a * b) >= abs(n * table[1, 1] - a * b)
    return min(1.0, float(chances[extreme].sum()))


def spearman_scores(tables: Counts) -> Array:
    """The sum of products of centred ranks, times 4, for each table."""
    u, v = before_less_after(tables[0].sum(axis=1)), before_less_after(tables[0].sum(axis=0))
    return np.asarray(tables @ v.astype(float) @ u)
